// The state of a readable stream and of its reader. https://streams.spec.whatwg.org/#rs-all-abstract-ops
import { Deferred, noop, rejected, resolved, upon } from "./promises.js";
import { Queue, SizedQueue } from "./queuing.js";

/** @import { Strategy } from "./queuing.js" */
/** @typedef {{chunk: (chunk: any) => void, close: (chunk?: any) => void, error: (reason: any) => void}} ReadRequest */
/** @typedef {{start?: () => any, pull?: () => Promise<any>, cancel?: (reason: any) => Promise<any>}} Source */

/** What default and byte streams share. It is the standard's stream and its controller in one. */
export class Readable {
  /** @type {"readable" | "closed" | "errored"} */
  state = "readable";
  /** @type {any} */
  storedError;
  /** @type {Reader | undefined} */
  reader;
  isDisturbed = false;
  isCloseRequested = false;
  queue = new SizedQueue();
  /** @type {Source} */
  source = {};
  #isStarted = false;
  #isPulling = false;
  #mustPullAgain = false;

  /** @param {Strategy} strategy */
  constructor(strategy) {
    this.strategy = strategy;
  }

  /** @param {Source} source */
  start(source) {
    this.source = { start: noop, ...source };
    const onStarted = () => {
      this.#isStarted = true;
      this.pullIfNeeded();
    };
    upon(resolved(this.source.start?.()), onStarted, (reason) => this.error(reason));
    return this;
  }

  get canEnqueue() {
    return this.state === "readable" && !this.isCloseRequested;
  }

  get desiredSize() {
    if (this.state === "errored") return null;
    return this.state === "closed" ? 0 : this.strategy.highWaterMark - this.queue.totalSize;
  }

  get isAwaited() {
    return Boolean(this.reader?.requests.length);
  }

  get shouldPull() {
    return this.canEnqueue && this.#isStarted && (this.isAwaited || Number(this.desiredSize) > 0);
  }

  pullIfNeeded() {
    if (!this.shouldPull) return;
    this.#mustPullAgain = this.#isPulling;
    if (this.#isPulling) return;
    this.#isPulling = true;
    const onPulled = () => {
      this.#isPulling = false;
      if (!this.#mustPullAgain) return;
      this.#mustPullAgain = false;
      this.pullIfNeeded();
    };
    upon(this.source.pull?.() ?? resolved(), onPulled, (reason) => this.error(reason));
  }

  /** @param {any} chunk */
  enqueue(chunk) {
    if (!this.canEnqueue) return;
    if (this.isAwaited) {
      this.reader?.requests.shift().chunk(chunk);
    } else {
      try {
        this.queue.enqueue(chunk, this.strategy.size(chunk));
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }

  /** Serves a read of a stream that is readable. @param {ReadRequest} request @param {Reader} reader */
  serve(request, reader) {
    if (this.queue.length === 0) {
      reader.requests.push(request);
      return this.pullIfNeeded();
    }
    const chunk = this.queue.dequeue();
    this.afterDequeue();
    request.chunk(chunk);
  }

  afterDequeue() {
    if (this.isCloseRequested && this.queue.length === 0) this.#becomeClosed();
    else this.pullIfNeeded();
  }

  /** Closes once the queue is empty. */
  close() {
    if (!this.canEnqueue) return;
    this.isCloseRequested = true;
    if (this.queue.length === 0) this.#becomeClosed();
  }

  #becomeClosed() {
    this.state = "closed";
    this.source = {};
    this.reader?.closed.resolve();
    if (this.reader && !this.reader.isByob)
      for (const request of this.reader.requests.drain()) request.close();
  }

  /** @param {any} reason */
  error(reason) {
    if (this.state !== "readable") return;
    this.discard();
    this.source = {};
    this.state = "errored";
    this.storedError = reason;
    this.reader?.fail(reason);
  }

  /** @param {any} reason */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state !== "readable") return this.state === "closed" ? resolved() : rejected(this.storedError);
    const { source } = this;
    this.#becomeClosed();
    for (const request of this.reader?.requests.drain() ?? []) request.close();
    this.discard();
    return upon(source.cancel?.(reason) ?? resolved(), noop);
  }

  /** Drops what is buffered. */
  discard() {
    this.queue.reset();
  }

  readerReleased() {}
}

export class Reader {
  closed = new Deferred();
  /** @type {Queue<ReadRequest>} */
  requests = new Queue();
  /** Undefined once released. @type {Readable | undefined} */
  stream;

  /** @param {Readable} stream */
  constructor(stream, isByob = false) {
    if (stream.reader) throw new TypeError("the stream is locked to another reader");
    stream.reader = this;
    this.stream = stream;
    this.isByob = isByob;
    if (stream.state === "closed") this.closed.resolve();
    if (stream.state === "errored") this.fail(stream.storedError);
  }

  get lockedStream() {
    if (!this.stream) throw new TypeError("the reader has been released");
    return this.stream;
  }

  /** @param {ReadRequest} request */
  read(request) {
    const stream = this.lockedStream;
    stream.isDisturbed = true;
    if (stream.state === "closed") request.close();
    else if (stream.state === "errored") request.error(stream.storedError);
    else stream.serve(request, this);
  }

  /** @param {any} reason */
  fail(reason) {
    this.closed = this.closed.failQuietly(reason);
    for (const request of this.requests.drain()) request.error(reason);
  }

  release() {
    if (!this.stream) return;
    this.stream.readerReleased();
    this.stream.reader = undefined;
    this.stream = undefined;
    this.fail(new TypeError("the reader has been released"));
  }
}
