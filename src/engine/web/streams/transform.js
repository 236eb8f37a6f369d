// https://streams.spec.whatwg.org/#ts
import { Brand, callbackMember, promising, toDictionary } from "./idl.js";
import { apply, Deferred, rejectOnThrow, resolved, upon } from "./promises.js";
import { checkStrategy, counting, readStrategy } from "./queuing.js";
import { Readable } from "./readable.js";
import { stillOpen } from "./readable_controllers.js";
import { readables } from "./readable_interfaces.js";
import { Writable } from "./writable.js";
import { writables } from "./writable_interfaces.js";

/**
 * @typedef {object} Transformer
 * @property {(chunk: any) => Promise<any>} [transform]
 * @property {() => Promise<any>} [flush]
 * @property {(reason: any) => Promise<any>} [cancel]
 */

/** The standard's stream and its controller in one. */
export class Transform {
  started = new Deferred();
  #transformer;
  #hasBackpressure = true;
  #backpressureChanged = new Deferred();
  /** Closing, aborting and cancelling share one outcome. @type {Deferred | undefined} */
  #finished;

  /** @param {Transformer} transformer */
  constructor(transformer, writableStrategy = counting(1), readableStrategy = counting(0)) {
    this.#transformer = transformer;
    const start = () => this.started.promise;
    /** @type {Writable} */
    this.writable = new Writable(writableStrategy, {
      start,
      write: (chunk) => this.#write(chunk),
      close: () =>
        this.#finish(
          () => transformer.flush?.(),
          this.readable,
          () => this.readable.close(),
        ),
      abort: (reason) =>
        this.#finish(
          () => this.#transformer.cancel?.(reason),
          this.readable,
          () => this.readable.error(reason),
        ),
    }).start();
    /** @type {Readable} */
    this.readable = new Readable(readableStrategy).start({
      start,
      pull: () => this.#pull(),
      cancel: (reason) =>
        this.#finish(
          () => this.#transformer.cancel?.(reason),
          this.writable,
          () => this.#errorWritable(reason),
        ),
    });
  }

  #pull() {
    this.#setBackpressure(false);
    return this.#backpressureChanged.promise;
  }

  /** @param {any} chunk */
  #write(chunk) {
    if (!this.#hasBackpressure) return this.#transform(chunk);
    return upon(this.#backpressureChanged.promise, () => {
      if (this.writable.state === "erroring") throw this.writable.storedError;
      return this.#transform(chunk);
    });
  }

  /** @param {any} chunk */
  #transform(chunk) {
    const transforming =
      this.#transformer.transform?.(chunk) ?? rejectOnThrow(() => resolved(this.enqueue(chunk)));
    return upon(transforming, undefined, (reason) => {
      this.error(reason);
      throw reason;
    });
  }

  /** @param {() => Promise<any> | undefined} lastCall @param {Readable | Writable} otherSide @param {() => void} endOtherSide */
  #finish(lastCall, otherSide, endOtherSide) {
    if (this.#finished) return this.#finished.promise;
    const finished = (this.#finished = new Deferred());
    const onFulfilled = () => {
      if (otherSide.state === "errored") return finished.reject(otherSide.storedError);
      endOtherSide();
      finished.resolve();
    };
    upon(lastCall() ?? resolved(), onFulfilled, (reason) => {
      if (otherSide === this.readable) this.readable.error(reason);
      else this.#errorWritable(reason);
      finished.reject(reason);
    });
    return finished.promise;
  }

  /** @param {any} chunk */
  enqueue(chunk) {
    stillOpen(this.readable);
    try {
      this.readable.enqueue(chunk);
    } catch (error) {
      this.#errorWritable(error);
      throw this.readable.storedError;
    }
    if (!this.readable.shouldPull) this.#setBackpressure(true);
  }

  /** @param {any} reason */
  error(reason) {
    this.readable.error(reason);
    this.#errorWritable(reason);
  }

  terminate() {
    this.readable.close();
    this.#errorWritable(new TypeError("the stream has been terminated"));
  }

  /** @param {any} reason */
  #errorWritable(reason) {
    this.#transformer = {};
    this.writable.error(reason);
    this.#setBackpressure(false);
  }

  /** @param {boolean} backpressure */
  #setBackpressure(backpressure) {
    if (backpressure === this.#hasBackpressure) return;
    this.#hasBackpressure = backpressure;
    this.#backpressureChanged.resolve();
    this.#backpressureChanged = new Deferred();
  }
}

/** @type {Brand<Transform>} */
const transforms = new Brand(() => TransformStream);
/** @type {Brand<Transform>} */
const transformControllers = new Brand(() => TransformStreamDefaultController);

export class TransformStream {
  /** @param {unknown} [givenTransformer] @param {unknown} [writableStrategy] @param {unknown} [readableStrategy] */
  constructor(givenTransformer = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    if (givenTransformer === null) throw new TypeError("the transformer must be an object");
    const transformer = toDictionary(givenTransformer, "the transformer");
    const [writing, reading] = [writableStrategy, readableStrategy].map(readStrategy);
    const [cancel, flush] = ["cancel", "flush"].map((name) =>
      promising(transformer, callbackMember(transformer, name)),
    );
    const { readableType } = transformer;
    const [start, transform] = ["start", "transform"].map((name) => callbackMember(transformer, name));
    if (transformer.writableType !== undefined || readableType !== undefined)
      throw new RangeError("a transformer cannot have a type");

    /** @type {Transformer} */
    const steps = { cancel, flush: () => flush(controller) };
    if (transform) steps.transform = (chunk) => promising(transformer, transform)(chunk, controller);
    const stream = transforms.bind(
      this,
      new Transform(steps, checkStrategy(writing, 1), checkStrategy(reading, 0)),
    );
    const controller = transformControllers.wrap(stream);
    stream.started.resolve(start && apply(start, transformer, [controller]));
  }

  get readable() {
    return readables.wrap(transforms.of(this).readable);
  }

  get writable() {
    return writables.wrap(transforms.of(this).writable);
  }
}

export class TransformStreamDefaultController {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get desiredSize() {
    return transformControllers.of(this).readable.desiredSize;
  }

  /** @param {any} [chunk] */
  enqueue(chunk = undefined) {
    transformControllers.of(this).enqueue(chunk);
  }

  /** @param {any} [reason] */
  error(reason = undefined) {
    transformControllers.of(this).error(reason);
  }

  terminate() {
    transformControllers.of(this).terminate();
  }
}
