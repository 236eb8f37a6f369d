// Producers for Observable.from(). https://wicg.github.io/observable/#observable-convert-to-an-observable
import { onAbort } from "./subscriber.js";

/** @import { Subscription } from "./subscriber.js" */

/** @param {any} result */
function requireObject(result) {
  if (Object(result) !== result) throw new TypeError("An iterator and its results must be objects.");
  return result;
}

/** @param {any} object @param {PropertyKey} name */
function methodOf(object, name) {
  const method = object[name];
  if (method != null && typeof method !== "function") throw new TypeError(`${String(name)} is not a function.`);
  return method;
}

/** @param {any} iterable @param {Subscription} out */
function pumpIterable(iterable, out) {
  if (!out.active) return;
  const iterator = requireObject(iterable[Symbol.iterator]());
  if (!out.active) return;
  const next = iterator.next;
  let isOpen = true;
  onAbort(out.signal, () => {
    const close = isOpen && methodOf(iterator, "return");
    if (close) requireObject(close.call(iterator));
  });
  while (out.active) {
    isOpen = false;
    const step = requireObject(next.call(iterator));
    if (step.done) return out.complete();
    const { value } = step;
    isOpen = true;
    out.next(value);
  }
}

/** @param {any} iterable @param {Subscription} out */
function pumpAsyncIterable(iterable, out) {
  if (!out.active) return;
  const iterator = requireObject((methodOf(iterable, Symbol.asyncIterator) ?? iterable[Symbol.iterator]).call(iterable));
  if (!out.active) return;
  let isOpen = true;
  onAbort(out.signal, async () => {
    const close = isOpen && methodOf(iterator, "return");
    if (close) requireObject(await close.call(iterator, out.signal.reason));
  });
  async function pump() {
    while (out.active) {
      let pending;
      try {
        pending = iterator.next();
      } catch (error) {
        pending = Promise.reject(error);
      }
      try {
        const step = requireObject(await pending);
        isOpen = !step.done;
        if (isOpen) out.next(step.value);
        else out.complete();
      } catch (error) {
        isOpen = false;
        out.error(error);
      }
    }
  }
  pump();
}

/** @param {any} value @returns {(out: Subscription) => void} */
export function producerFor(value) {
  if (Object(value) === value) {
    if (methodOf(value, Symbol.asyncIterator)) return (out) => pumpAsyncIterable(value, out);
    if (methodOf(value, Symbol.iterator)) return (out) => pumpIterable(value, out);
  }
  if (!(value instanceof Promise)) throw new TypeError("The value is not an Observable, an iterable or a promise.");
  return (out) =>
    value.then((result) => {
      out.next(result);
      out.complete();
    }, out.error);
}
