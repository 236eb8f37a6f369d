// https://streams.spec.whatwg.org/#qs
import { Brand, callbackMember, toDictionary } from "./idl.js";

/** @typedef {{highWaterMark: number, size: (chunk: any) => number}} Strategy */

/**
 * Array.prototype.shift is slow on long arrays.
 * @template T
 */
export class Queue {
  /** @type {T[]} */
  #items = [];
  #start = 0;

  get length() {
    return this.#items.length - this.#start;
  }

  get first() {
    return this.#items[this.#start];
  }

  /** @param {T} item */
  push(item) {
    this.#items.push(item);
  }

  shift() {
    const item = this.#items[this.#start++];
    if (this.#start * 2 >= this.#items.length) this.#items = this.drain();
    return item;
  }

  drain() {
    const items = this.#items.slice(this.#start);
    this.#items = [];
    this.#start = 0;
    return items;
  }
}

/** @typedef {{value: any, size: number}} SizedChunk */

// https://streams.spec.whatwg.org/#queue-with-sizes
/** @extends {Queue<SizedChunk>} */
export class SizedQueue extends Queue {
  totalSize = 0;

  /** @param {any} value @param {number} size */
  enqueue(value, size) {
    if (!(size >= 0 && size < Infinity))
      throw new RangeError("a chunk's size must be finite and not negative");
    this.push({ value, size });
    this.totalSize += size;
  }

  dequeue() {
    const { value, size } = this.shift();
    this.totalSize = Math.max(0, this.totalSize - size);
    return value;
  }

  reset() {
    this.drain();
    this.totalSize = 0;
  }
}

/** @param {number} highWaterMark @returns {Strategy} */
export const counting = (highWaterMark) => ({ highWaterMark, size: () => 1 });

/** Converts a QueuingStrategy, which happens before it is checked. @param {unknown} value */
export function readStrategy(value) {
  const strategy = toDictionary(value, "the strategy");
  const given = strategy.highWaterMark;
  const highWaterMark = given === undefined ? undefined : +given;
  return { highWaterMark, size: callbackMember(strategy, "size") };
}

/** @param {ReturnType<typeof readStrategy>} strategy @param {number} defaultMark @returns {Strategy} */
export function checkStrategy(strategy, defaultMark) {
  const { highWaterMark = defaultMark, size } = strategy;
  if (Number.isNaN(highWaterMark) || highWaterMark < 0)
    throw new RangeError("highWaterMark must be 0 or more");
  return size ? { highWaterMark, size: (chunk) => +size(chunk) } : counting(highWaterMark);
}

/** @param {unknown} init */
function requiredMark(init) {
  const { highWaterMark } = toDictionary(init, "the argument");
  if (highWaterMark === undefined) throw new TypeError("highWaterMark is required");
  return { highWaterMark: +highWaterMark };
}

/** @type {Brand<{highWaterMark: number}>} */
const byteLengthStrategies = new Brand(() => ByteLengthQueuingStrategy);
/** @type {Brand<{highWaterMark: number}>} */
const countStrategies = new Brand(() => CountQueuingStrategy);
// Each function must be named "size".
const byteLengthSizer = { size: (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength };
const countSizer = counting(0);

export class ByteLengthQueuingStrategy {
  /** @param {unknown} init */
  constructor(init) {
    byteLengthStrategies.bind(this, requiredMark(init));
  }

  get highWaterMark() {
    return byteLengthStrategies.of(this).highWaterMark;
  }

  get size() {
    return byteLengthStrategies.of(this) && byteLengthSizer.size;
  }
}

export class CountQueuingStrategy {
  /** @param {unknown} init */
  constructor(init) {
    countStrategies.bind(this, requiredMark(init));
  }

  get highWaterMark() {
    return countStrategies.of(this).highWaterMark;
  }

  get size() {
    return countStrategies.of(this) && countSizer.size;
  }
}
