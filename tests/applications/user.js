// What a flow does to an application, through the default tools. It keeps what it read, for comparing engines.
import assert from "node:assert/strict";

const patienceMs = 60_000;

export class User {
  readings = [];

  /** `look` is awaited after each reading. */
  constructor(browser, origin, look = () => {}) {
    this.look = look;
    this.browser = browser;
    this.origin = origin;
  }

  open = (path = "/") => this.browser.text("goto", { url: this.origin + path, timeout: patienceMs });
  history = (action) => this.browser.text("history", { action });
  until = (script) => this.browser.text("waitForScript", { script, timeout: patienceMs });
  click = (selector) => this.#act("click", { selector });
  fill = (selector, value) => this.#act("fill", { selector, value });
  press = (selector, key) => this.#act("press", { selector, key });
  choose = (selector, value) => this.#act("selectOption", { selector, value });

  async #act(tool, input) {
    if (input.selector) await this.browser.text("waitForSelector", { selector: input.selector, timeout: patienceMs });
    return this.browser.text(tool, input);
  }

  /** Waits until the element's markdown has `text`, and not `gone`, and keeps it. */
  async reads(selector, text, { gone } = {}) {
    const deadline = Date.now() + patienceMs;
    for (;;) {
      const { text: markdown, isError } = await this.browser.call("markdown", { selector });
      if (!isError && markdown.includes(text) && !(gone && markdown.includes(gone))) {
        this.readings.push(markdown.replaceAll(this.origin, ""));
        return this.look();
      }
      if (Date.now() > deadline) assert.fail(`no "${text}" in ${markdown}\n${await this.browser.text("pageStatus")}`);
      await this.browser.call("evaluate", { script: "new Promise((resolve) => setTimeout(resolve, 100))" });
    }
  }

  async seesNoErrors() {
    const status = await this.browser.text("pageStatus");
    assert.equal(JSON.parse(status).jsErrors, 0, status);
  }
}
