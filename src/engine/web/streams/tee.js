// https://streams.spec.whatwg.org/#readable-stream-tee
import { Deferred, inMicrotask, resolved, upon } from "./promises.js";
import { counting } from "./queuing.js";
import { Readable, Reader } from "./readable.js";
import { ByteReadable, bytesOf } from "./readable_bytes.js";

/** @import { View } from "./readable_bytes.js" */

/** Feeds two branches from one stream. Only a byte stream's chunks are copied. */
class Tee {
  #stream;
  #reader;
  #isReading = false;
  #wantsMore = [false, false];
  #isCancelled = [false, false];
  /** @type {any[]} */
  #reasons = [];
  #cancellation = new Deferred();
  /** @type {Readable[]} */
  branches;

  /** @param {Readable} stream */
  constructor(stream) {
    this.#stream = stream;
    this.#reader = new Reader(stream);
    this.branches = [0, 1].map((index) => {
      const branch =
        stream instanceof ByteReadable ? new ByteReadable(counting(0)) : new Readable(counting(1));
      return branch.start({ pull: () => this.#pull(index), cancel: (reason) => this.#cancel(index, reason) });
    });
    this.#forwardError(this.#reader);
  }

  /** @param {Reader} reader */
  #forwardError(reader) {
    upon(reader.closed.promise, undefined, (reason) => {
      if (reader !== this.#reader) return;
      for (const branch of this.branches) branch.error(reason);
      this.#settleCancellation();
    });
  }

  #settleCancellation() {
    if (this.#isCancelled.includes(false)) this.#cancellation.resolve();
  }

  /** @param {number} index */
  #pull(index) {
    if (this.#isReading) this.#wantsMore[index] = true;
    else this.#read(index);
    return resolved();
  }

  /** Reads straight into the branch's buffer, if it has offered one. @param {number} index */
  #read(index) {
    this.#isReading = true;
    const branch = this.branches[index];
    const view = branch instanceof ByteReadable ? branch.byobRequest?.view : null;
    if (this.#reader.isByob !== Boolean(view)) {
      this.#reader.release();
      this.#reader = new Reader(this.#stream, Boolean(view));
      this.#forwardError(this.#reader);
    }
    const owner = view ? index : undefined;
    const request = {
      // An error of the stream takes a microtask to arrive, and must win over a chunk that is at hand.
      chunk: (/** @type {any} */ chunk) => inMicrotask(() => this.#deliver(chunk, owner)),
      close: (/** @type {View | undefined} */ unused) => this.#close(unused, owner),
      error: () => (this.#isReading = false),
    };
    if (view && this.#stream instanceof ByteReadable) this.#stream.readInto(view, 1, request);
    else this.#reader.read(request);
  }

  /** @param {any} chunk @param {number | undefined} owner the branch whose buffer the chunk is in */
  #deliver(chunk, owner) {
    this.#wantsMore = [false, false];
    const keeper = owner ?? 0;
    const copy = this.#stream instanceof ByteReadable ? bytesOf(chunk).slice() : chunk;
    for (const index of [keeper, 1 - keeper]) {
      const branch = this.branches[index];
      if (!branch.canEnqueue) continue;
      if (index === owner && branch instanceof ByteReadable) branch.respond(chunk.byteLength, chunk);
      else branch.enqueue(index === keeper ? chunk : copy);
    }
    this.#isReading = false;
    if (this.#wantsMore.includes(true)) this.#read(this.#wantsMore.indexOf(true));
  }

  /** @param {View | undefined} unused @param {number | undefined} owner */
  #close(unused, owner) {
    this.#isReading = false;
    const order = owner === 1 ? [1, 0] : [0, 1];
    for (const index of order) this.branches[index].close();
    for (const index of order) {
      const branch = this.branches[index];
      if (branch instanceof ByteReadable && branch.state === "closed" && branch.byobRequest)
        branch.respond(0, index === owner ? unused : undefined);
    }
    this.#settleCancellation();
  }

  /** @param {number} index @param {any} reason */
  #cancel(index, reason) {
    this.#isCancelled[index] = true;
    this.#reasons[index] = reason;
    if (!this.#isCancelled.includes(false)) this.#cancellation.resolve(this.#stream.cancel(this.#reasons));
    return this.#cancellation.promise;
  }
}

/** @param {Readable} stream */
export const teeStream = (stream) => new Tee(stream).branches;
