// https://wicg.github.io/observable/#subscriber-api

/** @typedef {{next?: (value: any) => void, error?: (error: any) => void, complete?: () => void}} Observer */

export const report = reportError.bind(globalThis);

/** @param {Function | undefined} callback @param {unknown[]} values */
export function callAndReport(callback, ...values) {
  try {
    callback?.(...values);
  } catch (error) {
    report(error);
  }
}

/** @param {unknown} callback */
export function requireFunction(callback) {
  if (typeof callback !== "function") throw new TypeError("The callback is not a function.");
}

/** Capturing puts it before the page's own listeners. @param {AbortSignal} signal @param {() => void} steps */
export function onAbort(signal, steps) {
  if (signal.aborted) steps();
  else signal.addEventListener("abort", () => signal.aborted && steps(), { capture: true });
}

/** One run of a producer, which all observers share until the last has left. */
export class Subscription {
  active = true;
  controller = new AbortController();
  signal = this.controller.signal;
  /** @type {Set<Observer>} */
  observers = new Set();
  /** @type {Function[]} */
  teardowns = [];

  /** @param {Observer} observer @param {AbortSignal} [signal] */
  join(observer, signal) {
    this.observers.add(observer);
    if (!signal) return;
    onAbort(signal, () => {
      if (this.active && this.observers.delete(observer) && !this.observers.size) this.close(signal.reason);
    });
  }

  /** @param {unknown} [reason] */
  close(reason) {
    this.active = false;
    this.controller.abort(reason);
    for (const teardown of this.teardowns.splice(0).reverse()) callAndReport(teardown);
  }

  next = (/** @type {unknown} */ value) => {
    if (this.active) for (const { next } of [...this.observers]) callAndReport(next, value);
  };

  error = (/** @type {unknown} */ error) => {
    if (!this.active) return report(error);
    this.close(error);
    for (const observer of [...this.observers]) callAndReport(observer.error ?? report, error);
  };

  complete = () => {
    if (!this.active) return;
    this.close();
    for (const { complete } of [...this.observers]) callAndReport(complete);
  };

  /** @param {Function} teardown */
  addTeardown(teardown) {
    if (this.active) this.teardowns.push(teardown);
    else callAndReport(teardown);
  }

  /** What `steps` throw ends the subscription. @param {() => void} steps */
  attempt(steps) {
    try {
      steps();
    } catch (error) {
      this.error(error);
    }
  }
}

export class Subscriber {
  #subscription;

  /** @param {[Subscription]} secret */
  constructor(...secret) {
    if (!(secret[0] instanceof Subscription)) throw new TypeError("Illegal constructor");
    this.#subscription = secret[0];
  }

  /** @param {unknown} value */
  next(value) {
    if (!arguments.length) throw new TypeError("next() needs a value.");
    this.#subscription.next(value);
  }

  /** @param {unknown} error */
  error(error) {
    if (!arguments.length) throw new TypeError("error() needs a value.");
    this.#subscription.error(error);
  }

  complete() {
    this.#subscription.complete();
  }

  /** @param {Function} teardown */
  addTeardown(teardown) {
    requireFunction(teardown);
    this.#subscription.addTeardown(teardown);
  }

  get active() {
    return this.#subscription.active;
  }

  get signal() {
    return this.#subscription.signal;
  }
}
