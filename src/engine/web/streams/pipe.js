// https://streams.spec.whatwg.org/#readable-stream-pipe-to
import { Deferred, inMicrotask, noop, resolved, upon, waitForAll } from "./promises.js";
import { Reader } from "./readable.js";
import { Writer } from "./writable.js";

/** @import { Readable } from "./readable.js" */
/** @import { Writable } from "./writable.js" */
/** @typedef {{preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: AbortSignal}} PipeOptions */

class Pipe {
  done = new Deferred();
  #source;
  #sink;
  #reader;
  #writer;
  #options;
  #lastWrite = resolved();
  #isShuttingDown = false;

  /** @param {Readable} source @param {Writable} sink @param {PipeOptions} options */
  constructor(source, sink, options) {
    this.#source = source;
    this.#sink = sink;
    this.#reader = new Reader(source);
    this.#writer = new Writer(sink);
    this.#options = options;
    source.isDisturbed = true;

    if (options.signal?.aborted) this.#onAbort();
    else options.signal?.addEventListener("abort", this.#onAbort);
    // When several of these hold from the start, the first wins.
    if (source.state === "errored") this.#onSourceError(source.storedError);
    if (sink.state === "errored") this.#onSinkError(sink.storedError);
    if (source.state === "closed") this.#onSourceClosed();
    if (sink.state === "closed" || sink.isClosing)
      this.#onSinkError(new TypeError("the destination is closed"));
    upon(this.#reader.closed.promise, this.#onSourceClosed, this.#onSourceError);
    upon(this.#writer.closed.promise, undefined, this.#onSinkError);
    this.#pump();
  }

  #pump() {
    const read = () => {
      if (this.#isShuttingDown) return;
      if (this.#writer.ready.isPending) this.#pump();
      else this.#reader.read({ chunk: (chunk) => this.#write(chunk), close: noop, error: noop });
    };
    upon(this.#writer.ready.promise, read, noop);
  }

  /** The sink must not run inside the source's enqueue(). @param {any} chunk */
  #write(chunk) {
    const written = new Deferred();
    this.#lastWrite = written.promise;
    inMicrotask(() => {
      if (!this.#writer.stream) return written.resolve();
      upon(this.#writer.write(chunk), written.resolve, () => written.resolve());
      this.#pump();
    });
  }

  #onAbort = () => {
    const { signal, preventAbort, preventCancel } = this.#options;
    if (!signal?.aborted) return;
    const { reason } = signal;
    const stopBoth = () =>
      waitForAll([
        ...(!preventAbort && this.#sink.state === "writable" ? [this.#sink.abort(reason)] : []),
        ...(!preventCancel && this.#source.state === "readable" ? [this.#source.cancel(reason)] : []),
      ]);
    this.#shutDown(stopBoth, { reason });
  };

  /** @param {any} reason */
  #onSourceError = (reason) =>
    this.#shutDown(this.#options.preventAbort ? undefined : () => this.#sink.abort(reason), { reason });

  /** @param {any} reason */
  #onSinkError = (reason) =>
    this.#shutDown(this.#options.preventCancel ? undefined : () => this.#source.cancel(reason), { reason });

  #onSourceClosed = () => this.#shutDown(this.#options.preventClose ? undefined : () => this.#closeSink());

  #closeSink() {
    if (this.#sink.isClosing || this.#sink.state === "closed") return resolved();
    return this.#sink.state === "errored" ? this.#writer.closed.promise : this.#sink.close();
  }

  /** @param {(() => Promise<any>) | undefined} action @param {{reason: any}} [failure] */
  #shutDown(action, failure) {
    if (this.#isShuttingDown) return;
    this.#isShuttingDown = true;
    const finish = () => {
      if (action)
        upon(
          action(),
          () => this.#finalize(failure),
          (reason) => this.#finalize({ reason }),
        );
      else this.#finalize(failure);
    };
    if (this.#sink.state === "writable" && !this.#sink.isClosing) upon(this.#writesFinished(), finish);
    else finish();
  }

  /** A read under way may still add a write. @returns {Promise<void>} */
  #writesFinished() {
    const awaited = this.#lastWrite;
    return upon(awaited, () => (awaited === this.#lastWrite ? undefined : this.#writesFinished()));
  }

  /** @param {{reason: any}} [failure] */
  #finalize(failure) {
    this.#writer.release();
    this.#reader.release();
    this.#options.signal?.removeEventListener("abort", this.#onAbort);
    if (failure) this.done.reject(failure.reason);
    else this.done.resolve();
  }
}

/** @param {Readable} source @param {Writable} sink @param {PipeOptions} options */
export function pipeStreams(source, sink, options) {
  if (source.reader || sink.writer) throw new TypeError("a locked stream cannot be piped");
  return new Pipe(source, sink, options).done.promise;
}
