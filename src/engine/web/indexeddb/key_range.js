// https://w3c.github.io/IndexedDB/#keyrange
import { illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand } from "../streams/idl.js";
import { AFTER, decodeKey, toKey } from "./keys.js";

/** @import { Span } from "../storage/table.js" */
/** @typedef {Span & {lower?: string, upper?: string, lowerOpen: boolean, upperOpen: boolean}} Bounds */

/** @type {Brand<Bounds>} */
export const ranges = new Brand(() => IDBKeyRange);
export const EVERYTHING = { from: "", to: AFTER };

/** @param {string} key @returns {Span} */
export const spanOf = (key) => ({ from: key, to: key + AFTER });

/** A key or a key range. @param {unknown} query @param {boolean} [isRequired] @returns {Span} */
export function toSpan(query, isRequired = false) {
  if (ranges.has(query)) return ranges.of(query);
  return query == null && !isRequired ? EVERYTHING : spanOf(toKey(query));
}

/** @param {string | undefined} lower @param {string | undefined} upper @param {boolean} lowerOpen @param {boolean} upperOpen */
function makeRange(lower, upper, lowerOpen, upperOpen) {
  const from = lower === undefined ? "" : lower + (lowerOpen ? AFTER : "");
  const to = upper === undefined ? AFTER : upper + (upperOpen ? "" : AFTER);
  if (from >= to) throwDom("DataError", "The range is empty: its lower key is not below its upper key.");
  return ranges.wrap({ from, to, lower, upper, lowerOpen, upperOpen });
}

export class IDBKeyRange {
  constructor() {
    illegalConstructor();
  }

  get lower() {
    const { lower } = ranges.of(this);
    return lower && decodeKey(lower);
  }
  get upper() {
    const { upper } = ranges.of(this);
    return upper && decodeKey(upper);
  }
  get lowerOpen() {
    return ranges.of(this).lowerOpen;
  }
  get upperOpen() {
    return ranges.of(this).upperOpen;
  }

  /** @param {unknown} value */
  includes(value) {
    const { from, to } = ranges.of(this);
    requireArguments(arguments, 1);
    const key = toKey(value);
    return key >= from && key < to;
  }

  /** @param {unknown} value */
  static only(value) {
    requireArguments(arguments, 1);
    const key = toKey(value);
    return makeRange(key, key, false, false);
  }
  /** @param {unknown} lower */
  static lowerBound(lower, open = false) {
    requireArguments(arguments, 1);
    return makeRange(toKey(lower), undefined, Boolean(open), true);
  }
  /** @param {unknown} upper */
  static upperBound(upper, open = false) {
    requireArguments(arguments, 1);
    return makeRange(undefined, toKey(upper), true, Boolean(open));
  }
  /** @param {unknown} lower @param {unknown} upper */
  static bound(lower, upper, lowerOpen = false, upperOpen = false) {
    requireArguments(arguments, 2);
    return makeRange(toKey(lower), toKey(upper), Boolean(lowerOpen), Boolean(upperOpen));
  }
}
