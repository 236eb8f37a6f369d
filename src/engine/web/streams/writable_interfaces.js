// https://streams.spec.whatwg.org/#ws
import { Brand, callbackMember, promising, toDictionary } from "./idl.js";
import { apply, rejectOnThrow } from "./promises.js";
import { checkStrategy, readStrategy } from "./queuing.js";
import { Writable, Writer } from "./writable.js";

/** @type {Brand<Writable>} */
export const writables = new Brand(() => WritableStream);
/** @type {Brand<Writable>} */
const writableControllers = new Brand(() => WritableStreamDefaultController);
/** @type {Brand<Writer>} */
const writers = new Brand(() => WritableStreamDefaultWriter);

/** @param {unknown} object */
function unlockedWritable(object) {
  const stream = writables.of(object);
  if (stream.writer) throw new TypeError("the stream is locked to a writer");
  return stream;
}

export class WritableStream {
  /** @param {unknown} [underlyingSink] @param {unknown} [queuingStrategy] */
  constructor(underlyingSink = undefined, queuingStrategy = undefined) {
    if (underlyingSink === null) throw new TypeError("the sink must be an object");
    const sink = toDictionary(underlyingSink, "the sink");
    const strategy = readStrategy(queuingStrategy);
    const [abort, close, start] = ["abort", "close", "start"].map((name) => callbackMember(sink, name));
    const { type } = sink;
    const write = promising(sink, callbackMember(sink, "write"));
    if (type !== undefined) throw new RangeError("a sink cannot have a type");

    /** @type {Writable} */
    const stream = new Writable(checkStrategy(strategy, 1), {
      start: () => start && apply(start, sink, [writableControllers.wrap(stream)]),
      write: (chunk) => write(chunk, writableControllers.wrap(stream)),
      close: promising(sink, close),
      abort: promising(sink, abort),
    });
    writables.bind(this, stream).start();
  }

  get locked() {
    return writables.of(this).writer !== undefined;
  }

  /** @param {any} [reason] */
  abort(reason = undefined) {
    return rejectOnThrow(() => unlockedWritable(this).abort(reason));
  }

  close() {
    return rejectOnThrow(() => unlockedWritable(this).close());
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}

export class WritableStreamDefaultWriter {
  /** @param {unknown} stream */
  constructor(stream) {
    writers.bind(this, new Writer(writables.of(stream)));
  }

  get closed() {
    return rejectOnThrow(() => writers.of(this).closed.promise);
  }

  get desiredSize() {
    return writers.of(this).lockedStream.desiredSize;
  }

  get ready() {
    return rejectOnThrow(() => writers.of(this).ready.promise);
  }

  /** @param {any} [reason] */
  abort(reason = undefined) {
    return rejectOnThrow(() => writers.of(this).lockedStream.abort(reason));
  }

  close() {
    return rejectOnThrow(() => writers.of(this).lockedStream.close());
  }

  releaseLock() {
    writers.of(this).release();
  }

  /** @param {any} [chunk] */
  write(chunk = undefined) {
    return rejectOnThrow(() => writers.of(this).write(chunk));
  }
}

export class WritableStreamDefaultController {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get signal() {
    return writableControllers.of(this).abortController.signal;
  }

  /** @param {any} [reason] */
  error(reason = undefined) {
    writableControllers.of(this).error(reason);
  }
}
