// What calls give back, and how they fail.

/**
 * Where a navigation or an action left the tab.
 * @typedef {{ url: string, title?: string, httpStatus?: number }} PageState
 */

/** A tool's answer. */
export class Result {
  /** @param {string} text @param {Uint8Array} [image] @param {Record<string, unknown>} [structured] */
  constructor(text, image, structured) {
    this.text = text;
    this.image = image;
    /** MCP's structured content, from tools that have it. */
    this.structured = structured;
  }

  /** @returns {PageState | undefined} */
  get page() {
    return this.structured?.url === undefined ? undefined : /** @type {PageState} */ (this.structured);
  }

  /** The text as data, for tools that answer in JSON. */
  json() {
    return JSON.parse(this.text);
  }

  toString() {
    return this.text;
  }
}

/** What a script printed. Its returned value comes last in `stdout`. */
export class ScriptOutput {
  /** @param {string} stdout @param {string} stderr */
  constructor(stdout, stderr) {
    this.stdout = stdout;
    this.stderr = stderr;
  }

  /** The object or array that the script returned. */
  json() {
    return JSON.parse(this.stdout.trimEnd().split("\n").at(-1) ?? "");
  }
}

/** Skiff did not start, could not be reached, or refused a request. */
export class SkiffError extends Error {
  name = "SkiffError";
}

/** A tool ran and failed. */
export class ToolError extends SkiffError {
  name = "ToolError";
  /** Such as `NodeNotFound`, when the message starts with one. */
  kind = /^([A-Z][A-Za-z]+): /.exec(this.message)?.[1];
}

/** A script failed. `stdout` has what it had printed by then. */
export class ScriptError extends SkiffError {
  name = "ScriptError";

  /** @param {string} message @param {string} stdout */
  constructor(message, stdout) {
    super(message);
    this.stdout = stdout;
  }
}
