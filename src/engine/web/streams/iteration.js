// Between readable streams and async iterators. https://streams.spec.whatwg.org/#rs-asynciterator
import { Brand, isObject } from "./idl.js";
import { apply, Deferred, rejectOnThrow, resolved, upon } from "./promises.js";
import { counting } from "./queuing.js";
import { Readable, Reader } from "./readable.js";

class Iteration {
  #reader;
  #preventCancel;
  /** @type {Promise<any> | undefined} */
  #ongoing;

  /** @param {Readable} stream @param {boolean} preventCancel */
  constructor(stream, preventCancel) {
    this.#reader = new Reader(stream);
    this.#preventCancel = preventCancel;
  }

  /** Each call waits for the one before. @param {() => Promise<any>} steps */
  #inTurn(steps) {
    this.#ongoing = this.#ongoing ? upon(this.#ongoing, steps, steps) : steps();
    return this.#ongoing;
  }

  next() {
    const turn = this.#inTurn(() => {
      if (!this.#reader.stream) return resolved({ value: undefined, done: true });
      const read = new Deferred();
      /** @param {(value: any) => void} settle */
      const finishing = (settle) => (/** @type {any} */ value) => {
        this.#reader.release();
        settle(value);
      };
      let done = true;
      const chunk = (/** @type {any} */ value) => {
        done = false;
        read.resolve(value);
      };
      this.#reader.read({ chunk, close: finishing(read.resolve), error: finishing(read.reject) });
      return upon(read.promise, (value) => {
        if (this.#ongoing === turn) this.#ongoing = undefined;
        return { value, done };
      });
    });
    return turn;
  }

  /** @param {any} value */
  return(value) {
    const turn = this.#inTurn(() => {
      const cancellation = this.#preventCancel ? undefined : this.#reader.stream?.cancel(value);
      this.#reader.release();
      return cancellation ?? resolved();
    });
    return upon(turn, () => ({ value, done: true }));
  }
}

class StreamIterator {
  next() {
    return rejectOnThrow(() => iterations.of(this).next());
  }

  /** @param {any} value */
  return(value) {
    return rejectOnThrow(() => iterations.of(this).return(value));
  }
}

/** @type {Brand<Iteration>} */
const iterations = new Brand(() => StreamIterator);

Object.setPrototypeOf(
  StreamIterator.prototype,
  Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype),
);
Reflect.deleteProperty(StreamIterator.prototype, "constructor");
Object.defineProperties(StreamIterator.prototype, {
  next: { enumerable: true },
  return: { enumerable: true },
  [Symbol.toStringTag]: { value: "ReadableStream AsyncIterator", configurable: true },
});

/** @param {Readable} stream @param {boolean} preventCancel */
export const iterateStream = (stream, preventCancel) => iterations.wrap(new Iteration(stream, preventCancel));

/** @param {any} result @returns {any} */
function checkResult(result) {
  if (!isObject(result)) throw new TypeError("the iterator did not give an object");
  return result;
}

/** https://streams.spec.whatwg.org/#readable-stream-from-iterable @param {any} iterable */
export function streamOfIterable(iterable) {
  const asyncMethod = iterable[Symbol.asyncIterator];
  const isAsync = asyncMethod !== undefined && asyncMethod !== null;
  const iterator = checkResult(apply(isAsync ? asyncMethod : iterable[Symbol.iterator], iterable, []));
  const { next } = iterator;
  const stream = new Readable(counting(0));
  /** @param {IteratorResult<any>} result */
  const take = (result) => {
    if (checkResult(result).done) return stream.close();
    return isAsync
      ? stream.enqueue(result.value)
      : upon(resolved(result.value), (value) => stream.enqueue(value));
  };
  /** @param {any} reason */
  const stop = (reason) => {
    const method = iterator.return;
    return method === undefined || method === null
      ? resolved()
      : upon(resolved(apply(method, iterator, [reason])), checkResult);
  };
  return stream.start({
    pull: () => rejectOnThrow(() => upon(resolved(apply(next, iterator, [])), take)),
    cancel: (reason) => rejectOnThrow(() => stop(reason)),
  });
}
