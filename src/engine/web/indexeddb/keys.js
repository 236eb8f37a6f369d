// Keys, as strings that sort as the keys do and of which none begins another. Profiles hold these strings.
// https://w3c.github.io/IndexedDB/#key-construct
import { throwDom } from "../storage/services.js";

const [NUMBER, DATE, STRING, BINARY, ARRAY] = "12345";
/** Sorts after every key, so `key + AFTER` comes after all that begins with `key`. */
export const AFTER = "9";

const numberBytes = new Uint8Array(8);
const numberView = new DataView(numberBytes.buffer);
const { getTime } = Date.prototype;
const getByteLength = /** @type {Function} */ (Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, "byteLength")?.get);

/** Flips a negative number's bits and a positive one's sign, or back. @param {boolean} isNegative */
function flipNumber(isNegative) {
  for (let i = 0; i < (isNegative ? 8 : 1); i++) numberBytes[i] ^= isNegative ? 0xff : 0x80;
}

/** @param {number} number */
function encodeNumber(number) {
  numberView.setFloat64(0, number + 0);
  flipNumber(number < 0);
  return String.fromCharCode(...numberBytes);
}

/** @param {string} text */
function decodeNumber(text) {
  for (let i = 0; i < 8; i++) numberBytes[i] = text.charCodeAt(i);
  flipNumber(numberBytes[0] < 0x80);
  return numberView.getFloat64(0);
}

/** @param {string} text */
const encodeText = (text) => `${text.replaceAll("\x01", "\x01\x02").replaceAll("\0", "\x01\x01")}\0`;
/** @param {string} text */
// eslint-disable-next-line no-control-regex -- these are the escapes
const decodeText = (text) => text.replace(/\x01[\x01\x02]/g, (pair) => (pair[1] === "\x01" ? "\0" : "\x01"));

/** What a built-in method returns, or undefined for an object of another class. @param {Function} method @param {object} object */
function ifBranded(method, object) {
  try {
    return method.call(object);
  } catch {
    return undefined;
  }
}

/** @param {any} value */
const isBuffer = (value) => ArrayBuffer.isView(value) || ifBranded(getByteLength, value) !== undefined;

/** Whether it has the type of a key, though it may still be invalid. @param {any} value */
export const hasKeyType = (value) =>
  ["number", "string"].includes(typeof value) || Array.isArray(value) || isBuffer(value) || ifBranded(getTime, value) !== undefined;

/** @param {any} source */
function encodeBuffer(source) {
  const isView = ArrayBuffer.isView(source);
  if ((isView ? source.buffer : source).detached) return undefined;
  const bytes = isView ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source);
  return BINARY + encodeText(bytes.reduce((text, byte) => text + String.fromCharCode(byte), ""));
}

/** Undefined if it is not a valid key. @param {any} value @param {unknown[]} [ancestors] @returns {string | undefined} */
export function encodeKey(value, ancestors = []) {
  if (typeof value === "number") return Number.isNaN(value) ? undefined : NUMBER + encodeNumber(value);
  if (typeof value === "string") return STRING + encodeText(value);
  if (typeof value !== "object" || value === null) return undefined;
  if (!Array.isArray(value)) {
    if (isBuffer(value)) return encodeBuffer(value);
    const time = ifBranded(getTime, value) ?? NaN;
    return Number.isNaN(time) ? undefined : DATE + encodeNumber(time);
  }
  if (ancestors.includes(value)) return undefined;
  let key = ARRAY;
  for (let i = 0, { length } = value; i < length; i++) {
    const item = Object.hasOwn(value, i) ? encodeKey(value[i], [...ancestors, value]) : undefined;
    if (item === undefined) return undefined;
    key += item;
  }
  return `${key}\0`;
}

/** @param {unknown} value */
export const toKey = (value) => encodeKey(value) ?? throwDom("DataError", "The parameter is not a valid key.");

/** @param {string} key @returns {any} */
export function decodeKey(key) {
  let position = 0;
  /** @param {number} end @param {number} [skipped] */
  const takeUntil = (end, skipped = 0) => key.slice(position, (position = end + skipped) - skipped);
  const takeText = () => decodeText(takeUntil(key.indexOf("\0", position), 1));
  function* takeItems() {
    while (position < key.length && key[position] !== "\0") yield take();
    position++;
  }
  /** @returns {unknown} */
  function take() {
    const tag = key[position++];
    if (tag === NUMBER) return decodeNumber(takeUntil(position + 8));
    if (tag === DATE) return new Date(decodeNumber(takeUntil(position + 8)));
    if (tag === STRING) return takeText();
    if (tag === BINARY) return Uint8Array.from(takeText(), (byte) => byte.charCodeAt(0)).buffer;
    return [...takeItems()];
  }
  return take();
}
