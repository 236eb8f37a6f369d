// The parts of WebIDL that the stream classes need.
import { apply, rejectOnThrow, resolved } from "./promises.js";

/** Ties the objects of one interface to their hidden state. @template {object} State */
export class Brand {
  /** @type {WeakMap<object, State>} */
  #states = new WeakMap();
  /** @type {WeakMap<State, any>} */
  #objects = new WeakMap();
  #getClass;

  /** @param {() => Function} getClass a function, since the class comes later in its file */
  constructor(getClass) {
    this.#getClass = getClass;
  }

  /** @param {any} value */
  has(value) {
    return this.#states.has(value);
  }

  /** @param {any} value */
  of(value) {
    const state = this.#states.get(value);
    if (!state) throw new TypeError(`Illegal invocation: not a ${this.#getClass().name}`);
    return state;
  }

  /** @param {object} object @param {State} state */
  bind(object, state) {
    this.#states.set(object, state);
    this.#objects.set(state, object);
    return state;
  }

  /** The state's object, made on first use. @param {State} state */
  wrap(state) {
    if (!this.#objects.has(state)) this.bind(Object.create(this.#getClass().prototype), state);
    return this.#objects.get(state);
  }
}

/** Gives a class the property attributes of an interface. @param {Function} type */
export function makeInterface(type) {
  for (const holder of [type, type.prototype]) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (!(holder === type ? ["length", "name", "prototype"] : ["constructor"]).includes(name))
        Object.defineProperty(holder, name, { enumerable: true });
    }
  }
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
}

/** @param {unknown} value @returns {value is Record<PropertyKey, any>} */
export const isObject = (value) =>
  typeof value === "function" || (typeof value === "object" && value !== null);

/** @param {unknown} value @param {string} what @returns {Record<string, any>} */
export function toDictionary(value, what) {
  if (value === undefined || value === null) return Object.create(null);
  if (!isObject(value)) throw new TypeError(`${what} must be an object`);
  return value;
}

/** @param {Record<string, any>} dictionary @param {string} name @returns {Function | undefined} */
export function callbackMember(dictionary, name) {
  const value = dictionary[name];
  if (value !== undefined && typeof value !== "function") throw new TypeError(`${name} must be a function`);
  return value;
}

/**
 * A method of the page's that may be absent, may throw and need not return a promise.
 * @param {Record<string, any>} owner @param {Function | undefined} method
 * @returns {(...args: any[]) => Promise<any>}
 */
export function promising(owner, method) {
  return (...args) => rejectOnThrow(() => resolved(method && apply(method, owner, args)));
}

/** An [EnforceRange] unsigned long long. @param {any} value @param {string} what */
export function toCount(value, what) {
  const number = Math.trunc(+value);
  if (!Number.isSafeInteger(number) || number < 0) throw new TypeError(`${what} is out of range`);
  return number + 0;
}

/** @param {unknown} value @param {string[]} choices @param {string} what */
export function toEnum(value, choices, what) {
  const text = `${value}`;
  if (!choices.includes(text)) throw new TypeError(`${what} must be ${choices.join(" or ")}`);
  return text;
}

/** @param {unknown} value @returns {ArrayBufferView<ArrayBuffer>} */
export function toView(value) {
  if (!ArrayBuffer.isView(value) || `${value.buffer}` === "[object SharedArrayBuffer]")
    throw new TypeError("expected a view of an ArrayBuffer");
  return /** @type {ArrayBufferView<ArrayBuffer>} */ (value);
}
