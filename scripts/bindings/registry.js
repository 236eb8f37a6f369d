// What a bindings list may call. docs/bindings.md explains the options.

/**
 * @typedef {object} Options
 * @property {string} [header]
 * @property {string[]} [headers]
 * @property {string[]} [omit]
 * @property {string[]} [only]
 * @property {string[]} [also]
 * @property {string[] | "*"} [members]
 * @property {string[]} [custom] reflected attributes and event handlers that have C++ after all
 * @property {Record<string, string>} [names] C++ names that differ from the usual ones
 * @property {string} [moreIdl] members that the standard's IDL does not have
 * @property {boolean} [setsKnownNamesOnly] other names become ordinary properties
 * @property {boolean} [indexedGetter] for an interface whose own IDL does not declare one
 * @property {boolean} [keepsBuiltIns] named properties never hide members, whatever the IDL says
 * @property {string[]} [aliases] other global names for the interface
 * @property {{get: string[], set: string[]}} [crossOrigin]
 */
/** @typedef {Options & {name: string, list: string}} Entry */
/** @typedef {{file: string, globals: string[], list: string, header?: string, natives?: string}} ScriptEntry */

export const registry = {
  /** The list being read, relative to src/. */
  list: "",
  /** @type {Entry[]} */
  exposed: [],
  /** @type {Entry[]} */
  extensions: [],
  /** @type {ScriptEntry[]} */
  scripts: [],
};

/** @param {string} name @param {Options} [options] */
export function expose(name, options = {}) {
  registry.exposed.push({ ...options, name, list: registry.list });
}

/** @param {string} name @param {Options} options */
export function extend(name, options) {
  registry.extensions.push({ ...options, name, list: registry.list });
}

/** @param {string} file @param {string[]} globals @param {{header?: string, natives?: string}} [options] */
export function exposeScript(file, globals, options = {}) {
  registry.scripts.push({ ...options, file, globals, list: registry.list });
}
