// The engine and the host, as the storage APIs that are written in JavaScript see them.

/**
 * Stored values are strings with a byte in each code unit.
 * @typedef {object} Natives
 * @property {() => boolean} hasStorage false for an opaque origin
 * @property {() => number} checkpoint changes at the end of each microtask checkpoint
 * @property {(method: string, params: string, steps: (error: DOMException | null, json: string, records: string[]) => void,
 *   records?: (string | undefined)[]) => number} call keys and values alternate in `records`; returns the call's id
 * @property {(prototype: object) => [EventTarget, (parent: EventTarget | null) => void]} createTarget and its parent's setter
 * @property {(target: EventTarget, event: Event) => boolean} fire as trusted; true if a listener threw
 * @property {(target: EventTarget, type: string, value?: unknown) => unknown} handler gets or sets an on* member
 * @property {(steps: () => void) => void} queueTask
 * @property {(value: unknown) => string} serialize
 * @property {(bytes: string) => any} deserialize
 */

/** Filled in when the script is installed. */
export const engine = /** @type {Natives} */ ({});

const { parse: parseJson, stringify: toJson } = JSON;

/**
 * Calls a service of docs/channel.md for this origin.
 * @param {string} method @param {object} params
 * @param {(error: DOMException | null, result: any, records: string[]) => void} [done]
 * @param {(string | undefined)[]} [records]
 */
export function callHost(method, params, done = () => {}, records = undefined) {
  return engine.call(method, toJson(params), (error, json, found) => done(error, parseJson(json), found), records);
}

/**
 * Takes one of the origin's locks, which every tab and worker shares.
 * @param {{name: string, shared?: boolean, note?: string}} request if it must wait, the holders hear the note
 * @param {(error: DOMException | null) => void} onGranted
 * @param {{onNote?: (note: string) => void, onDeclined?: () => void}} [listeners]
 */
export function requestLock(request, onGranted, { onNote, onDeclined } = {}) {
  const call = callHost("locks.request", request, (error, { granted, news = "" }) => {
    if (error || granted || news === "granted") onGranted(error);
    else if (news === "declined") onDeclined?.();
    else if (news.startsWith("note ")) onNote?.(news.slice("note ".length));
  });
  return {
    release: () => void callHost("locks.release", { call }),
    decline: () => void callHost("locks.decline", { call }),
  };
}

/** @typedef {ReturnType<typeof requestLock>} HostLock */

/** @param {string} name @param {string} message @returns {never} */
export function throwDom(name, message) {
  throw new DOMException(message, name);
}

/** @param {{length: number}} given @param {number} count */
export function requireArguments(given, count) {
  if (given.length < count) throw new TypeError(`${count} argument(s) required, but only ${given.length} present.`);
}

/** @returns {never} */
export function illegalConstructor() {
  throw new TypeError("Illegal constructor");
}
