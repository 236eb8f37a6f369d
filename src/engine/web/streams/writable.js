// The state of a writable stream and of its writer. https://streams.spec.whatwg.org/#ws-all-abstract-ops
import { Deferred, rejected, resolved, upon } from "./promises.js";
import { Queue, SizedQueue } from "./queuing.js";

/** @import { Strategy } from "./queuing.js" */
/**
 * @typedef {object} Sink
 * @property {() => any} start
 * @property {(chunk: any) => Promise<any>} write
 * @property {() => Promise<any>} close
 * @property {(reason: any) => Promise<any>} abort
 */

const closeMarker = Symbol("close");

/** The standard's stream and its controller in one. */
export class Writable {
  /** @type {"writable" | "erroring" | "errored" | "closed"} */
  state = "writable";
  /** @type {any} */
  storedError;
  /** @type {Writer | undefined} */
  writer;
  hasBackpressure = false;
  abortController = new AbortController();
  #queue = new SizedQueue();
  /** The first stays here while it is in flight. @type {Queue<Deferred>} */
  #writes = new Queue();
  /** @type {Deferred | undefined} */
  #closeRequest;
  /** @type {{done: Deferred, reason: any, wasErroring: boolean} | undefined} */
  #abortRequest;
  #isStarted = false;
  #isInFlight = false;
  #strategy;
  #sink;

  /** @param {Strategy} strategy @param {Sink} sink */
  constructor(strategy, sink) {
    this.#strategy = strategy;
    this.#sink = sink;
  }

  start() {
    this.#updateBackpressure();
    const onStarted = () => {
      this.#isStarted = true;
      this.#advance();
    };
    upon(resolved(this.#sink.start()), onStarted, (reason) => {
      this.#isStarted = true;
      this.#handleRejection(reason);
    });
    return this;
  }

  get isClosing() {
    return this.#closeRequest !== undefined;
  }

  get hasFailed() {
    return this.state === "erroring" || this.state === "errored";
  }

  get hasEnded() {
    return this.state === "closed" || this.state === "errored";
  }

  get desiredSize() {
    if (this.hasFailed) return null;
    return this.state === "closed" ? 0 : this.#strategy.highWaterMark - this.#queue.totalSize;
  }

  /** @param {any} chunk */
  sizeOf(chunk) {
    try {
      return this.state === "writable" ? this.#strategy.size(chunk) : 1;
    } catch (error) {
      this.error(error);
      return 1;
    }
  }

  /** @param {any} chunk @param {number} size */
  write(chunk, size) {
    if (this.state === "closed" || this.isClosing)
      return rejected(new TypeError("the stream is closing or closed"));
    if (this.hasFailed) return rejected(this.storedError);
    const request = new Deferred();
    this.#writes.push(request);
    try {
      this.#queue.enqueue(chunk, size);
    } catch (error) {
      this.error(error);
      return request.promise;
    }
    this.#updateBackpressure();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.hasEnded || this.isClosing)
      return rejected(new TypeError("the stream is already closing, closed or errored"));
    const request = (this.#closeRequest = new Deferred());
    if (this.state === "writable") this.writer?.ready.resolve();
    this.#queue.enqueue(closeMarker, 0);
    this.#advance();
    return request.promise;
  }

  /** @param {any} reason */
  abort(reason) {
    if (!this.hasEnded) this.abortController.abort(reason);
    // The signal's listeners may have changed anything.
    if (this.hasEnded) return resolved();
    const request = (this.#abortRequest ??= {
      done: new Deferred(),
      reason,
      wasErroring: this.state === "erroring",
    });
    this.error(reason);
    return request.done.promise;
  }

  /** Starts erroring, unless it is too late. @param {any} reason */
  error(reason) {
    if (this.state !== "writable") return;
    this.state = "erroring";
    this.storedError = reason;
    if (this.writer) this.writer.ready = this.writer.ready.failQuietly(reason);
    this.#advance();
  }

  /** @param {any} reason */
  #handleRejection(reason) {
    if (this.state === "writable") this.error(reason);
    else this.#finishErroring();
  }

  #finishErroring() {
    this.state = "errored";
    this.#queue.reset();
    for (const request of this.#writes.drain()) request.reject(this.storedError);
    const request = this.#abortRequest;
    this.#abortRequest = undefined;
    if (!request || request.wasErroring) {
      request?.done.reject(this.storedError);
      return this.#rejectClosePromises();
    }
    /** @param {(value: any) => void} settle */
    const thenReject = (settle) => (/** @type {any} */ value) => {
      settle(value);
      this.#rejectClosePromises();
    };
    upon(
      this.#sink.abort(request.reason),
      thenReject(() => request.done.resolve()),
      thenReject(request.done.reject),
    );
  }

  #rejectClosePromises() {
    this.#closeRequest?.reject(this.storedError);
    this.#closeRequest = undefined;
    this.writer?.closed.failQuietly(this.storedError);
  }

  #advance() {
    if (!this.#isStarted || this.#isInFlight) return;
    if (this.state === "erroring") return this.#finishErroring();
    if (this.#queue.length === 0) return;
    this.#isInFlight = true;
    const { value } = this.#queue.first;
    if (value === closeMarker) this.#runClose();
    else this.#runWrite(value);
  }

  /** @param {any} chunk */
  #runWrite(chunk) {
    const onWritten = () => {
      this.#isInFlight = false;
      this.#writes.shift().resolve();
      this.#queue.dequeue();
      this.#updateBackpressure();
      this.#advance();
    };
    upon(this.#sink.write(chunk), onWritten, (reason) => {
      this.#isInFlight = false;
      this.#writes.shift().reject(reason);
      this.#handleRejection(reason);
    });
  }

  #runClose() {
    /** @param {"resolve" | "reject"} outcome @param {any} [reason] */
    const settleRequests = (outcome, reason) => {
      this.#closeRequest?.[outcome](reason);
      this.#abortRequest?.done[outcome](reason);
      this.#closeRequest = this.#abortRequest = undefined;
      this.#isInFlight = false;
    };
    const onClosed = () => {
      settleRequests("resolve");
      this.state = "closed";
      this.writer?.closed.resolve();
    };
    this.#queue.dequeue();
    upon(this.#sink.close(), onClosed, (reason) => {
      settleRequests("reject", reason);
      this.#handleRejection(reason);
    });
  }

  #updateBackpressure() {
    const backpressure = Number(this.desiredSize) <= 0;
    if (this.isClosing || this.state !== "writable" || backpressure === this.hasBackpressure) return;
    this.hasBackpressure = backpressure;
    if (this.writer && backpressure) this.writer.ready = new Deferred();
    else this.writer?.ready.resolve();
  }
}

export class Writer {
  ready = new Deferred();
  closed = new Deferred();
  /** Undefined once released. @type {Writable | undefined} */
  stream;

  /** @param {Writable} stream */
  constructor(stream) {
    if (stream.writer) throw new TypeError("the stream is locked to another writer");
    stream.writer = this;
    this.stream = stream;
    if (stream.hasFailed) this.ready.failQuietly(stream.storedError);
    else if (stream.state === "closed" || stream.isClosing || !stream.hasBackpressure) this.ready.resolve();
    if (stream.state === "errored") this.closed.failQuietly(stream.storedError);
    if (stream.state === "closed") this.closed.resolve();
  }

  get lockedStream() {
    if (!this.stream) throw new TypeError("the writer has been released");
    return this.stream;
  }

  /** @param {any} chunk */
  write(chunk) {
    // Measuring runs the page's script, which may release this writer.
    const size = this.lockedStream.sizeOf(chunk);
    return this.lockedStream.write(chunk, size);
  }

  release() {
    if (!this.stream) return;
    const error = new TypeError("the writer has been released");
    this.ready = this.ready.failQuietly(error);
    this.closed = this.closed.failQuietly(error);
    this.stream.writer = undefined;
    this.stream = undefined;
  }
}
