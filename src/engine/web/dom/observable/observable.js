// https://wicg.github.io/observable/
import { producerFor } from "./sources.js";
import { Subscriber, Subscription, callAndReport, onAbort, requireFunction } from "./subscriber.js";

/** @import { Observer } from "./subscriber.js" */
/** @typedef {{signal?: AbortSignal}} Options */

/** @param {any} given a function for `next`, or a dictionary @param {string[]} names @returns {any} */
function readCallbacks(given, names) {
  if (typeof given === "function") return { next: given };
  if (given != null && typeof given !== "object") throw new TypeError("Expected a function or an object.");
  const entries = names.map((name) => [name, given?.[name]]).filter(([, callback]) => callback !== undefined);
  for (const [, callback] of entries) requireFunction(callback);
  return Object.fromEntries(entries);
}

/** As an `unsigned long long`. @param {unknown} amount */
const toCount = (amount) => (Number(amount) <= -1 ? Infinity : Math.trunc(Number(amount)) || 0);

class Observable {
  /** @type {(out: Subscription) => void} */
  #produce;
  /** @type {Subscription | undefined} */
  #running;

  /** @param {(subscriber: Subscriber) => void} callback */
  constructor(callback) {
    requireFunction(callback);
    this.#produce = (out) => callback(new Subscriber(out));
  }

  /** @param {(out: Subscription) => void} produce */
  static #of(produce) {
    const made = new Observable(() => {});
    made.#produce = produce;
    return made;
  }

  /** @param {any} value @returns {Observable} */
  static #convert(value) {
    return Object(value) === value && #produce in value ? value : Observable.#of(producerFor(value));
  }

  /** @param {unknown} value */
  static from(value) {
    return Observable.#convert(value);
  }

  /** @param {Observer} observer @param {AbortSignal} [signal] */
  #subscribe(observer, signal) {
    if (this.#running?.active) return this.#running.join(observer, signal);
    const out = (this.#running = new Subscription());
    out.join(observer, signal);
    out.attempt(() => this.#produce(out));
  }

  /** Passes on what `observer` does not handle. @param {Subscription} out @param {Observer} observer */
  #pipe(out, observer = {}, signal = out.signal) {
    this.#subscribe({ next: out.next, error: out.error, complete: out.complete, ...observer }, signal);
  }

  /** @param {Function} callback @param {(out: Subscription, result: any, value: any) => void} use */
  #transform(callback, use) {
    requireFunction(callback);
    return Observable.#of((out) => {
      let index = 0;
      this.#pipe(out, { next: (value) => out.attempt(() => use(out, callback(value, index++), value)) });
    });
  }

  /**
   * @param {Options} options
   * @param {(settle: (result: unknown) => void, value: any, index: number) => void} visit
   * @param {(count: number) => unknown} finish
   */
  #consume(options, visit, finish) {
    return new Promise((resolve, reject) => {
      const controller = new AbortController();
      const signal = AbortSignal.any([controller.signal, ...(options?.signal ? [options.signal] : [])]);
      onAbort(signal, () => reject(signal.reason));
      if (signal.aborted) return;
      let index = 0;
      const settle = (/** @type {unknown} */ result) => (resolve(result), controller.abort());
      const attempt = (/** @type {() => void} */ steps) => {
        try {
          steps();
        } catch (error) {
          reject(error);
          controller.abort(error);
        }
      };
      const next = (/** @type {unknown} */ value) => attempt(() => visit(settle, value, index++));
      this.#subscribe({ next, error: reject, complete: () => attempt(() => resolve(finish(index))) }, signal);
    });
  }

  /** @param {unknown} observer @param {Options} options */
  subscribe(observer = {}, options = {}) {
    const signal = options?.signal;
    if (signal !== undefined && !(signal instanceof AbortSignal)) throw new TypeError("signal is not an AbortSignal.");
    this.#subscribe(readCallbacks(observer, ["complete", "error", "next"]), signal);
  }

  /** @param {unknown} value */
  takeUntil(value) {
    const notifier = Observable.#convert(value);
    return Observable.#of((out) => {
      notifier.#subscribe({ next: out.complete, error: out.error }, out.signal);
      if (out.active) this.#pipe(out);
    });
  }

  /** @param {Function} mapper */
  map(mapper) {
    return this.#transform(mapper, (out, result) => out.next(result));
  }

  /** @param {Function} predicate */
  filter(predicate) {
    return this.#transform(predicate, (out, matches, value) => matches && out.next(value));
  }

  /** @param {unknown} amount */
  take(amount) {
    const count = toCount(amount);
    return Observable.#of((out) => {
      let left = count;
      if (!left) return out.complete();
      this.#pipe(out, {
        next(value) {
          out.next(value);
          if (--left === 0) out.complete();
        },
      });
    });
  }

  /** @param {unknown} amount */
  drop(amount) {
    const count = toCount(amount);
    return this.#transform(
      (/** @type {unknown} */ _, /** @type {number} */ index) => index >= count,
      (out, isKept, value) => isKept && out.next(value),
    );
  }

  /** @param {Function} mapper */
  flatMap(mapper) {
    requireFunction(mapper);
    return Observable.#of((out) => {
      /** The first is the one being flattened. @type {unknown[]} */
      const queue = [];
      let index = 0;
      let hasEnded = false;
      const start = () => out.attempt(() => Observable.#convert(mapper(queue[0], index++)).#pipe(out, { complete }));
      function complete() {
        queue.shift();
        if (queue.length) start();
        else if (hasEnded) out.complete();
      }
      this.#pipe(out, {
        next: (value) => queue.push(value) === 1 && start(),
        complete() {
          hasEnded = true;
          if (!queue.length) out.complete();
        },
      });
    });
  }

  /** @param {Function} mapper */
  switchMap(mapper) {
    requireFunction(mapper);
    return Observable.#of((out) => {
      /** @type {AbortController | undefined} */
      let inner;
      let index = 0;
      let hasEnded = false;
      const complete = () => (hasEnded ? out.complete() : (inner = undefined));
      this.#pipe(out, {
        next(value) {
          inner?.abort();
          inner = new AbortController();
          const signal = AbortSignal.any([inner.signal, out.signal]);
          out.attempt(() => Observable.#convert(mapper(value, index++)).#pipe(out, { complete }, signal));
        },
        complete() {
          hasEnded = true;
          if (!inner) out.complete();
        },
      });
    });
  }

  /** @param {unknown} inspector */
  inspect(inspector = {}) {
    const { abort, complete, error, next, subscribe } = readCallbacks(inspector, ["abort", "complete", "error", "next", "subscribe"]);
    return Observable.#of((out) => {
      subscribe?.();
      let isWatching = true;
      onAbort(out.signal, () => isWatching && callAndReport(abort, out.signal.reason));
      /** @type {(look: Function | undefined, pass: Function, isLast: boolean) => (...values: unknown[]) => void} */
      const tap = (look, pass, isLast) => (...values) =>
        out.attempt(() => {
          isWatching = false;
          look?.(...values);
          isWatching = !isLast;
          pass(...values);
        });
      this.#pipe(out, { next: tap(next, out.next, false), error: tap(error, out.error, true), complete: tap(complete, out.complete, true) });
    });
  }

  /** @param {Function} callback */
  catch(callback) {
    requireFunction(callback);
    return Observable.#of((out) =>
      this.#pipe(out, { error: (error) => out.attempt(() => Observable.#convert(callback(error)).#pipe(out)) }),
    );
  }

  /** @param {Function} callback */
  finally(callback) {
    requireFunction(callback);
    return Observable.#of((out) => {
      out.addTeardown(callback);
      this.#pipe(out);
    });
  }

  toArray(options = {}) {
    /** @type {unknown[]} */
    const values = [];
    return this.#consume(options, (_, value) => values.push(value), () => values);
  }

  /** @param {Function} callback */
  forEach(callback, options = {}) {
    return this.#consume(options, (_, value, index) => callback(value, index), () => {});
  }

  /** @param {Function} predicate */
  every(predicate, options = {}) {
    return this.#consume(options, (settle, value, index) => predicate(value, index) || settle(false), () => true);
  }

  /** @param {Function} predicate */
  some(predicate, options = {}) {
    return this.#consume(options, (settle, value, index) => predicate(value, index) && settle(true), () => false);
  }

  /** @param {Function} predicate */
  find(predicate, options = {}) {
    return this.#consume(options, (settle, value, index) => predicate(value, index) && settle(value), () => {});
  }

  first(options = {}) {
    return this.#consume(options, (settle, value) => settle(value), () => refuseEmpty(RangeError));
  }

  last(options = {}) {
    /** @type {unknown} */
    let last;
    return this.#consume(options, (_, value) => (last = value), (count) => (count ? last : refuseEmpty(RangeError)));
  }

  /** @param {Function} reducer @param {unknown} total */
  reduce(reducer, total = undefined, options = {}) {
    const hasSeed = total !== undefined;
    return this.#consume(
      options,
      (_, value, index) => (total = index || hasSeed ? reducer(total, value, index) : value),
      (count) => (count || hasSeed ? total : refuseEmpty(TypeError)),
    );
  }
}

/** @param {ErrorConstructor} Kind */
function refuseEmpty(Kind) {
  throw new Kind("The Observable completed without a value.");
}

/** @param {EventTarget} target @param {string} type @param {boolean} capture @param {boolean | null} passive */
const when = (target, type, capture, passive) =>
  new Observable((subscriber) => {
    const options = { capture, passive: passive ?? undefined, signal: subscriber.signal };
    target.addEventListener(type, (event) => subscriber.next(event), options);
  });

export default function () {
  for (const { name, prototype } of [Observable, Subscriber]) {
    for (const key of Object.getOwnPropertyNames(prototype))
      Object.defineProperty(prototype, key, { enumerable: key !== "constructor" });
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
  return { Observable, Subscriber, when };
}
