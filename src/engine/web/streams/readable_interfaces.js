// https://streams.spec.whatwg.org/#rs
import { Brand, callbackMember, promising, toCount, toDictionary, toEnum } from "./idl.js";
import { iterateStream, streamOfIterable } from "./iteration.js";
import { pipeStreams } from "./pipe.js";
import { apply, Deferred, noop, rejectOnThrow, upon } from "./promises.js";
import { checkStrategy, readStrategy } from "./queuing.js";
import { Readable, Reader } from "./readable.js";
import { ByteReadable, constructorOf, elementSize } from "./readable_bytes.js";
import { byteControllers, defaultControllers, toFullView } from "./readable_controllers.js";
import { teeStream } from "./tee.js";
import { writables } from "./writable_interfaces.js";

/** @import { ReadRequest } from "./readable.js" */

/** @type {Brand<Readable>} */
export const readables = new Brand(() => ReadableStream);
/** @type {Brand<Reader>} */
const defaultReaders = new Brand(() => ReadableStreamDefaultReader);
/** @type {Brand<Reader>} */
const byobReaders = new Brand(() => ReadableStreamBYOBReader);

/** @param {unknown} value */
function readPipeOptions(value) {
  const options = toDictionary(value, "the options");
  const [preventAbort, preventCancel, preventClose] = ["preventAbort", "preventCancel", "preventClose"].map(
    (name) => Boolean(options[name]),
  );
  const { signal } = options;
  // The getter throws a TypeError for anything but a signal.
  if (signal !== undefined) Reflect.get(AbortSignal.prototype, "aborted", signal);
  return { preventAbort, preventCancel, preventClose, signal };
}

/** @param {(request: ReadRequest) => void} read */
function readResult(read) {
  const { promise, resolve, reject } = new Deferred();
  read({
    chunk: (value) => resolve({ done: false, value }),
    close: (value) => resolve({ done: true, value }),
    error: reject,
  });
  return promise;
}

/** @param {ReturnType<typeof readStrategy>} strategy @param {number | undefined} chunkSize */
function newByteStream(strategy, chunkSize) {
  if (strategy.size) throw new RangeError("a byte stream's strategy cannot have a size");
  const stream = new ByteReadable(checkStrategy(strategy, 0), chunkSize);
  if (chunkSize === 0) throw new TypeError("autoAllocateChunkSize cannot be 0");
  return stream;
}

export class ReadableStream {
  /** @param {unknown} [underlyingSource] @param {unknown} [queuingStrategy] */
  constructor(underlyingSource = undefined, queuingStrategy = undefined) {
    if (underlyingSource === null) throw new TypeError("the source must be an object");
    const source = toDictionary(underlyingSource, "the source");
    const strategy = readStrategy(queuingStrategy);
    const { autoAllocateChunkSize } = source;
    const chunkSize =
      autoAllocateChunkSize === undefined
        ? undefined
        : toCount(autoAllocateChunkSize, "autoAllocateChunkSize");
    const [cancel, pull] = ["cancel", "pull"].map((name) => promising(source, callbackMember(source, name)));
    const start = callbackMember(source, "start");
    const { type } = source;

    const isBytes = type !== undefined && toEnum(type, ["bytes"], "type");
    const stream = isBytes ? newByteStream(strategy, chunkSize) : new Readable(checkStrategy(strategy, 1));
    const controller =
      stream instanceof ByteReadable ? byteControllers.wrap(stream) : defaultControllers.wrap(stream);
    readables
      .bind(this, stream)
      .start({
        start: () => start && apply(start, source, [controller]),
        pull: () => pull(controller),
        cancel,
      });
  }

  /** @param {unknown} iterable */
  static from(iterable) {
    return readables.wrap(streamOfIterable(iterable));
  }

  get locked() {
    return readables.of(this).reader !== undefined;
  }

  /** @param {any} [reason] */
  cancel(reason = undefined) {
    return rejectOnThrow(() => {
      if (readables.of(this).reader) throw new TypeError("the stream is locked to a reader");
      return readables.of(this).cancel(reason);
    });
  }

  /** @param {unknown} [options] */
  getReader(options = undefined) {
    const { mode } = toDictionary(options, "the options");
    const isByob = mode !== undefined && toEnum(mode, ["byob"], "mode");
    return isByob ? new ReadableStreamBYOBReader(this) : new ReadableStreamDefaultReader(this);
  }

  /** @param {unknown} transform @param {unknown} [options] */
  pipeThrough(transform, options = undefined) {
    const source = readables.of(this);
    const pair = toDictionary(transform, "the transform");
    const output = readables.of(pair.readable);
    upon(pipeStreams(source, writables.of(pair.writable), readPipeOptions(options)), undefined, noop);
    return readables.wrap(output);
  }

  /** @param {unknown} destination @param {unknown} [options] */
  pipeTo(destination, options = undefined) {
    return rejectOnThrow(() =>
      pipeStreams(readables.of(this), writables.of(destination), readPipeOptions(options)),
    );
  }

  tee() {
    return teeStream(readables.of(this)).map((branch) => readables.wrap(branch));
  }

  /** @param {unknown} [options] */
  values(options = undefined) {
    return iterateStream(readables.of(this), Boolean(toDictionary(options, "the options").preventCancel));
  }
}

Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: ReadableStream.prototype.values,
  writable: true,
  configurable: true,
});

export class ReadableStreamDefaultReader {
  /** @param {unknown} stream */
  constructor(stream) {
    defaultReaders.bind(this, new Reader(readables.of(stream)));
  }

  get closed() {
    return rejectOnThrow(() => defaultReaders.of(this).closed.promise);
  }

  /** @param {any} [reason] */
  cancel(reason = undefined) {
    return rejectOnThrow(() => defaultReaders.of(this).lockedStream.cancel(reason));
  }

  read() {
    return rejectOnThrow(() => readResult((request) => defaultReaders.of(this).read(request)));
  }

  releaseLock() {
    defaultReaders.of(this).release();
  }
}

export class ReadableStreamBYOBReader {
  /** @param {unknown} stream */
  constructor(stream) {
    if (!(readables.of(stream) instanceof ByteReadable))
      throw new TypeError("only a byte stream can have a BYOB reader");
    byobReaders.bind(this, new Reader(readables.of(stream), true));
  }

  get closed() {
    return rejectOnThrow(() => byobReaders.of(this).closed.promise);
  }

  /** @param {any} [reason] */
  cancel(reason = undefined) {
    return rejectOnThrow(() => byobReaders.of(this).lockedStream.cancel(reason));
  }

  /** @param {unknown} buffer @param {unknown} [options] */
  read(buffer, options = undefined) {
    return rejectOnThrow(() => {
      const reader = byobReaders.of(this);
      const { min = 1 } = toDictionary(options, "the options");
      const minimum = toCount(min, "min");
      const view = toFullView(buffer);
      if (minimum === 0) throw new TypeError("min cannot be 0");
      if (minimum * elementSize(constructorOf(view)) > view.byteLength)
        throw new RangeError("min is more than the view holds");
      const stream = /** @type {ByteReadable} */ (reader.lockedStream);
      return readResult((request) => stream.readInto(view, minimum, request));
    });
  }

  releaseLock() {
    byobReaders.of(this).release();
  }
}
