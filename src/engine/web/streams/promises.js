// Pages replace Promise and its methods; streams keep to the engine's own.

/** @type {PromiseConstructor} */
const NativePromise = Object.getPrototypeOf((async () => {})()).constructor;
const nativeThen = NativePromise.prototype.then;
export const { apply } = Reflect;

export function noop() {}

/** @param {any} [value] @returns {Promise<any>} */
export const resolved = (value) => new NativePromise((resolve) => resolve(value));
/** @param {unknown} reason @returns {Promise<any>} */
export const rejected = (reason) => new NativePromise((_, reject) => reject(reason));

/**
 * @param {Promise<any>} promise
 * @param {(value: any) => any} [onFulfilled]
 * @param {(reason: any) => any} [onRejected]
 * @returns {Promise<any>}
 */
export const upon = (promise, onFulfilled, onRejected) =>
  apply(nativeThen, promise, [onFulfilled, onRejected]);

/** @param {() => void} steps */
export const inMicrotask = (steps) => void upon(resolved(), steps);

/** Turns what `steps` throws into a rejection. @param {() => Promise<any>} steps */
export function rejectOnThrow(steps) {
  try {
    return steps();
  } catch (error) {
    return rejected(error);
  }
}

/** Rejects as soon as any does. @param {Promise<any>[]} promises */
export function waitForAll(promises) {
  const all = new Deferred();
  let left = promises.length;
  for (const promise of promises) upon(promise, () => --left || all.resolve(), all.reject);
  if (left === 0) all.resolve();
  return all.promise;
}

export class Deferred {
  isPending = true;
  /** @type {(value?: any) => void} */
  resolve = noop;
  /** @type {(reason: unknown) => void} */
  reject = noop;
  /** @type {Promise<any>} */
  promise = new NativePromise((resolve, reject) => {
    this.resolve = (value) => {
      this.isPending = false;
      resolve(value);
    };
    this.reject = (reason) => {
      this.isPending = false;
      reject(reason);
    };
  });

  /** This, or a new one if it has settled, rejected without being reported. @param {unknown} reason @returns {Deferred} */
  failQuietly(reason) {
    const target = this.isPending ? this : new Deferred();
    upon(target.promise, undefined, noop);
    target.reject(reason);
    return target;
  }
}
