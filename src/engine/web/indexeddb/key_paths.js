// https://w3c.github.io/IndexedDB/#key-path-construct
import { throwDom } from "../storage/services.js";
import { isObject } from "../streams/idl.js";
import { encodeKey } from "./keys.js";

/** @typedef {string | string[]} KeyPath */

const identifier = /^[$_\p{ID_Start}](?:[$\p{ID_Continue}]|\u200c|\u200d)*$/u;

/** Converts a `(DOMString or sequence<DOMString>)`. @param {any} value @returns {KeyPath} */
export const toStrings = (value) =>
  isObject(value) && value[Symbol.iterator] != null ? Array.from(/** @type {any} */ (value), (item) => `${item}`) : `${value}`;

/** @param {KeyPath} path */
export function checkKeyPath(path) {
  const paths = [path].flat();
  const isValid = paths.every((each) => each === "" || each.split(".").every((name) => identifier.test(name)));
  if (!isValid || paths.length === 0) throwDom("SyntaxError", "The key path is not valid.");
}

/** A copy for script. @param {KeyPath | null} path */
export const exposeKeyPath = (path) => (Array.isArray(path) ? [...path] : path);

export const MISSING = Symbol("missing");

/** @param {any} value @param {string} name */
function memberOf(value, name) {
  if (typeof value === "string" && name === "length") return value.length;
  if (!isObject(value)) return MISSING;
  const isInherited =
    (value instanceof Blob && ["size", "type"].includes(name)) ||
    (value instanceof File && ["name", "lastModified"].includes(name));
  const member = isInherited || Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
  return member === undefined ? MISSING : member;
}

/** @param {unknown} value a clone @param {KeyPath} path @returns {any} or MISSING */
export function evaluateKeyPath(value, path) {
  if (!Array.isArray(path)) return path === "" ? value : path.split(".").reduce(memberOf, value);
  const items = path.map((each) => evaluateKeyPath(value, each));
  return items.includes(MISSING) ? MISSING : items;
}

/** The keys under which an index lists a value. @param {unknown} value
 * @param {{keyPath: KeyPath, multiEntry: boolean}} index @returns {string[]} */
export function indexKeysOf(value, { keyPath, multiEntry }) {
  const found = evaluateKeyPath(value, keyPath);
  const keys = multiEntry && Array.isArray(found) ? found.map((item) => encodeKey(item, [found])) : [encodeKey(found)];
  return [...new Set(keys)].filter((key) => key !== undefined);
}

/** @param {any} value @param {string} path */
export function canInjectKey(value, path) {
  for (const name of path.split(".").slice(0, -1)) {
    if (!isObject(value)) return false;
    if (!Object.hasOwn(value, name)) return true;
    value = value[name];
  }
  return isObject(value);
}

/** @param {any} value @param {string} path @param {number} key */
export function injectKey(value, path, key) {
  path.split(".").forEach((name, depth, names) => {
    const isLast = depth === names.length - 1;
    if (isLast || !Object.hasOwn(value, name))
      Object.defineProperty(value, name, { value: isLast ? key : {}, writable: true, enumerable: true, configurable: true });
    value = value[name];
  });
}
