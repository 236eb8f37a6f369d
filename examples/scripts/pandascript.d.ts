// The globals of a PandaScript. `skiff run --types` prints this file.

/** A selector gives its first match's text, and an array every match's. */
type ExtractSpec = string | ExtractFields | (string | ExtractFields)[];
interface ExtractFields {
  selector?: string;
  attr?: string;
  fields?: ExtractSchema;
  limit?: number;
}
type ExtractSchema = { [field: string]: ExtractSpec };

interface Console {
  log(...parts: unknown[]): void;
  info(...parts: unknown[]): void;
  debug(...parts: unknown[]): void;
  warn(...parts: unknown[]): void;
  error(...parts: unknown[]): void;
}
declare var console: Console;

/** A handle for one page. All pages share cookies, storage and `lp`. Only `goto` is asynchronous. */
declare class Page {
  /** Close the page. Later calls fail until the next goto. */
  close(): void;

  /** Load a URL in the current tab, where it stays for later calls. Check the HTTP status, then read tree. If content is missing, use waitUntil networkidle. */
  goto(url: string, options?: {
    /** Milliseconds to wait. */
    timeout?: number;
    /** The load state to wait for. */
    waitUntil?: "load" | "domcontentloaded" | "networkalmostidle" | "networkidle" | "done";
  }): Promise<this>;
  /** Load a URL in the current tab, where it stays for later calls. Check the HTTP status, then read tree. If content is missing, use waitUntil networkidle. */
  goto(options: {
    /** The address; https:// is assumed. */
    url: string;
    /** Milliseconds to wait. */
    timeout?: number;
    /** The load state to wait for. */
    waitUntil?: "load" | "domcontentloaded" | "networkalmostidle" | "networkidle" | "done";
  }): Promise<this>;

  /** Go back or forward in the current tab, or reload it. */
  history(action: "back" | "forward" | "reload"): string;
  /** Go back or forward in the current tab, or reload it. */
  history(options: {
    /** Where to go. */
    action: "back" | "forward" | "reload";
  }): string;

  /** A PNG of the viewport, the full page or one element. Use it when looks matter; tree costs less. */
  screenshot(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector?: string;
    /** Save at full size to this relative path, instead of showing it. */
    path: string;
    /** The whole height of the page. */
    fullPage?: boolean;
    /** What to hide, as for markdown. */
    strip?: { js?: boolean; css?: boolean; ui?: boolean; invisible?: boolean; shell?: boolean; clutter?: boolean };
    /** Load this page first. */
    url?: string;
    /** Milliseconds to load url. */
    timeout?: number;
  }): string;

  /** Run JavaScript in the page and get its last expression, objects as JSON. With top-level await, use return. globalThis.lp keeps JSON across calls and pages. Prefer extract for reading, and the actions for input. */
  evaluate(script: string, options?: {
    /** Keep the result as lp.<save> for later scripts, instead of returning it. */
    save?: string;
    /** Load this page first. */
    url?: string;
    /** Milliseconds to load url. */
    timeout?: number;
  }): string;
  /** Run JavaScript in the page and get its last expression, objects as JSON. With top-level await, use return. globalThis.lp keeps JSON across calls and pages. Prefer extract for reading, and the actions for input. */
  evaluate(options: {
    /** The code. */
    script: string;
    /** Keep the result as lp.<save> for later scripts, instead of returning it. */
    save?: string;
    /** Load this page first. */
    url?: string;
    /** Milliseconds to load url. */
    timeout?: number;
  }): string;

  /** Read data into JSON by CSS selectors. Finish a task with it: it can be replayed without a model. */
  extract(schema: ExtractSchema | (string | ExtractFields)[] | string | { schema: ExtractSchema }): any;

  /** Click an element as a person would. Waits for it, fails if it is hidden, disabled or covered, and reports what changed. */
  click(selector: string): string;
  /** Click an element as a person would. Waits for it, fails if it is hidden, disabled or covered, and reports what changed. */
  click(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector: string;
  }): string;

  /** Move the pointer onto an element, to open a menu or a tooltip. */
  hover(selector: string): string;
  /** Move the pointer onto an element, to open a menu or a tooltip. */
  hover(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector: string;
  }): string;

  /** Press a key on an element, or wherever the focus is. Enter in a field submits its form. */
  press(selector: string | null, key: string): string;
  /** Press a key on an element, or wherever the focus is. Enter in a field submits its form. */
  press(selector: string | null, options: {
    /** One character, or a name such as Enter, Escape, ArrowDown or Control+a. */
    key: string;
  }): string;
  /** Press a key on an element, or wherever the focus is. Enter in a field submits its form. */
  press(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector?: string;
    /** One character, or a name such as Enter, Escape, ArrowDown or Control+a. */
    key: string;
  }): string;

  /** Scroll the window, or an element's scroll container, to a position. Needed only to make a page load more: readers see it all, and actions scroll by themselves. */
  scroll(options?: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector?: string;
    /** Pixels from the left; omitted stays. */
    x?: number;
    /** Pixels from the top; omitted stays. */
    y?: number;
  }): string;

  /** Answer the confirm or prompt dialog that blocks the page. Alerts need no answer. */
  dialog(accept: boolean, options?: {
    /** What to type into a prompt. */
    text?: string;
  }): string;
  /** Answer the confirm or prompt dialog that blocks the page. Alerts need no answer. */
  dialog(options: {
    /** True for OK, false for Cancel. */
    accept: boolean;
    /** What to type into a prompt. */
    text?: string;
  }): string;

  /** Replace the text of an input, textarea or editable element. Write a secret as its placeholder, such as $LP_PASSWORD, which Skiff fills in. */
  fill(selector: string, value: string): string;
  /** Replace the text of an input, textarea or editable element. Write a secret as its placeholder, such as $LP_PASSWORD, which Skiff fills in. */
  fill(selector: string, options: {
    /** The new text. */
    value: string;
  }): string;
  /** Replace the text of an input, textarea or editable element. Write a secret as its placeholder, such as $LP_PASSWORD, which Skiff fills in. */
  fill(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector: string;
    /** The new text. */
    value: string;
  }): string;

  /** Choose an option of a <select>. */
  selectOption(selector: string, value: string): string;
  /** Choose an option of a <select>. */
  selectOption(selector: string, options: {
    /** The option's value, or else its text. */
    value: string;
  }): string;
  /** Choose an option of a <select>. */
  selectOption(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector: string;
    /** The option's value, or else its text. */
    value: string;
  }): string;

  /** Set a checkbox or radio button, clicking it only if its state differs. */
  setChecked(selector: string, checked: boolean | null): string;
  /** Set a checkbox or radio button, clicking it only if its state differs. */
  setChecked(selector: string, options?: {
    /** The state wanted. */
    checked?: boolean;
  }): string;
  /** Set a checkbox or radio button, clicking it only if its state differs. */
  setChecked(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector: string;
    /** The state wanted. */
    checked?: boolean;
  }): string;

  /** Set the files of a file input, even a hidden one. */
  upload(selector: string, options: {
    /** Files, relative to the working folder. */
    paths: string[];
  }): string;
  /** Set the files of a file input, even a hidden one. */
  upload(options: {
    /** CSS selector; the first match. ' >>> ' steps into a shadow root or frame. */
    selector: string;
    /** Files, relative to the working folder. */
    paths: string[];
  }): string;

  /** Wait until an element exists, and get its id. */
  waitForSelector(selector: string, options?: {
    /** Milliseconds to wait: 5000, or 15000 while the page is loading. */
    timeout?: number;
  }): string;
  /** Wait until an element exists, and get its id. */
  waitForSelector(options: {
    /** CSS selector. */
    selector: string;
    /** Milliseconds to wait: 5000, or 15000 while the page is loading. */
    timeout?: number;
  }): string;

  /** Wait until a JavaScript expression is truthy in the page. */
  waitForScript(script: string, options?: {
    /** Milliseconds to wait: 5000, or 15000 while the page is loading. */
    timeout?: number;
  }): string;
  /** Wait until a JavaScript expression is truthy in the page. */
  waitForScript(options: {
    /** The expression. */
    script: string;
    /** Milliseconds to wait: 5000, or 15000 while the page is loading. */
    timeout?: number;
  }): string;

  /** Wait for the page to reach a load state. Use networkidle when content is missing. */
  waitForState(state: "load" | "domcontentloaded" | "networkalmostidle" | "networkidle" | "done", options?: {
    /** Milliseconds to wait. */
    timeout?: number;
  }): string;
  /** Wait for the page to reach a load state. Use networkidle when content is missing. */
  waitForState(options: {
    /** The load state. */
    state: "load" | "domcontentloaded" | "networkalmostidle" | "networkidle" | "done";
    /** Milliseconds to wait. */
    timeout?: number;
  }): string;

  /** The downloads and where each is saved, after waiting up to 10 s for them. */
  downloads(): string;

  /** Save the session's cookies and local storage as a Playwright storageState file, or load one and then goto the site. */
  state(action: "save" | "load", path: string): string;
  /** Save the session's cookies and local storage as a Playwright storageState file, or load one and then goto the site. */
  state(action: "save" | "load", options: {
    /** The file, relative to the working folder. */
    path: string;
  }): string;
  /** Save the session's cookies and local storage as a Playwright storageState file, or load one and then goto the site. */
  state(options: {
    /** What to do. */
    action: "save" | "load";
    /** The file, relative to the working folder. */
    path: string;
  }): string;
}
