// https://streams.spec.whatwg.org/#rbs-controller-abstract-ops
import { apply } from "./promises.js";
import { Readable } from "./readable.js";

/** @import { Reader, ReadRequest } from "./readable.js" */
/** @import { Strategy } from "./queuing.js" */
/** @typedef {ArrayBufferView<ArrayBuffer>} View */
/**
 * A buffer that waits to be filled. It is orphaned when its reader is released.
 * @typedef {object} PullInto
 * @property {ArrayBuffer} buffer
 * @property {number} bufferLength
 * @property {number} offset
 * @property {number} length
 * @property {number} filled
 * @property {number} minimum
 * @property {any} View
 * @property {boolean} isOrphaned
 */

const typedArrayName = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
)?.get;

/** @param {View} view @returns {any} */
export const constructorOf = (view) =>
  Reflect.get(globalThis, apply(/** @type {Function} */ (typedArrayName), view, []) ?? "DataView");

/** @param {any} View @returns {number} */
export const elementSize = (View) => View.BYTES_PER_ELEMENT ?? 1;

/** @param {View} view */
export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Takes over a view's buffer. @param {View} view @param {any} View @param {number} minimum in bytes @returns {PullInto} */
function pullIntoFor(view, View, minimum) {
  const { byteOffset: offset, byteLength: length } = view;
  const buffer = view.buffer.transferToFixedLength();
  return {
    buffer,
    bufferLength: buffer.byteLength,
    offset,
    length,
    filled: 0,
    minimum,
    View,
    isOrphaned: false,
  };
}

/** @param {PullInto} target */
const filledView = ({ View, buffer, offset, filled }) =>
  new View(buffer.transferToFixedLength(), offset, filled / elementSize(View));

export class ByteReadable extends Readable {
  /** @type {PullInto[]} */
  #targets = [];
  /** @type {ByobRequest | null} */
  #byobRequest = null;
  #autoAllocateSize;

  /** @param {Strategy} strategy */
  constructor(strategy, autoAllocateSize = 0) {
    super(strategy);
    this.#autoAllocateSize = autoAllocateSize;
  }

  get byobRequest() {
    const [target] = this.#targets;
    if (target)
      this.#byobRequest ??= new ByobRequest(
        this,
        new Uint8Array(target.buffer, target.offset + target.filled, target.length - target.filled),
      );
    return this.#byobRequest;
  }

  /** @override @param {View} chunk */
  enqueue(chunk) {
    if (!this.canEnqueue) return;
    const { byteOffset, byteLength } = chunk;
    const bytes = new Uint8Array(chunk.buffer.transferToFixedLength(), byteOffset, byteLength);
    const [target] = this.#targets;
    if (target) {
      target.buffer = target.buffer.transferToFixedLength();
      this.#invalidateByobRequest();
      if (target.isOrphaned) this.#salvage();
    }
    if (this.isAwaited && !this.reader?.isByob) this.#serveFromQueue();
    if (this.isAwaited && !this.reader?.isByob) {
      this.#targets.shift();
      this.reader?.requests.shift().chunk(bytes);
    } else {
      this.queue.enqueue(bytes, byteLength);
      if (this.reader?.isByob) this.#commit(this.#fillTargets());
    }
    this.pullIfNeeded();
  }

  #serveFromQueue() {
    while (this.reader?.requests.length && this.queue.length > 0)
      this.serve(this.reader.requests.shift(), this.reader);
  }

  /** @override @param {ReadRequest} request @param {Reader} reader */
  serve(request, reader) {
    if (this.queue.length === 0 && this.#autoAllocateSize) {
      try {
        this.#targets.push(pullIntoFor(new Uint8Array(this.#autoAllocateSize), Uint8Array, 1));
      } catch (error) {
        return request.error(error);
      }
    }
    super.serve(request, reader);
  }

  /** A BYOB read. @param {View} view @param {number} minimum in elements @param {ReadRequest} request */
  readInto(view, minimum, request) {
    this.isDisturbed = true;
    if (this.state === "errored") return request.error(this.storedError);
    const View = constructorOf(view);
    const target = pullIntoFor(view, View, minimum * elementSize(View));
    const isFirst = this.#targets.length === 0;
    if (isFirst && this.state === "closed") return request.close(filledView(target));
    if (isFirst && this.queue.length > 0) {
      if (this.#fill(target)) {
        this.afterDequeue();
        return request.chunk(filledView(target));
      }
      if (this.isCloseRequested) return request.error(this.#failForPartialElement());
    }
    this.#targets.push(target);
    this.reader?.requests.push(request);
    if (isFirst) this.pullIfNeeded();
  }

  /** @override */
  close() {
    const [target] = this.#targets;
    if (
      this.canEnqueue &&
      this.queue.length === 0 &&
      target &&
      target.filled % elementSize(target.View) !== 0
    )
      throw this.#failForPartialElement();
    super.close();
  }

  #failForPartialElement() {
    const error = new TypeError("the stream ends before the view is filled enough");
    this.error(error);
    return error;
  }

  /** The source has filled the pending buffer, which `view` may stand in for. @param {number} count @param {View} [view] */
  respond(count, view) {
    const [target] = this.#targets;
    if ((this.state === "closed") !== (count === 0))
      throw new TypeError("respond with no bytes if, and only if, the stream is closed");
    if (
      view &&
      (view.byteOffset !== target.offset + target.filled || view.buffer.byteLength !== target.bufferLength)
    )
      throw new RangeError("the view must lie where the request's does");
    if (target.filled + count > target.length)
      throw new RangeError("more bytes were written than the view holds");
    target.buffer = (view ?? target).buffer.transferToFixedLength();
    this.#invalidateByobRequest();
    target.filled += count;

    if (this.state === "closed") {
      if (target.isOrphaned) this.#targets.shift();
      if (this.reader?.isByob) this.#commit(this.#targets.splice(0, this.reader.requests.length));
    } else if (target.isOrphaned) {
      this.#salvage();
      this.#commit(this.#fillTargets());
    } else if (target.filled >= target.minimum) {
      this.#targets.shift();
      const remainder = target.filled % elementSize(target.View);
      target.filled -= remainder;
      this.#enqueueCopy(target.buffer, target.offset + target.filled, remainder);
      this.#commit([target, ...this.#fillTargets()]);
    }
    this.pullIfNeeded();
  }

  /** @param {ArrayBuffer} buffer @param {number} offset @param {number} length */
  #enqueueCopy(buffer, offset, length) {
    if (length > 0) this.queue.enqueue(new Uint8Array(buffer, offset, length).slice(), length);
  }

  /** Keeps the bytes of an orphaned buffer for the next reader. */
  #salvage() {
    const [{ buffer, offset, filled }] = this.#targets.splice(0, 1);
    this.#enqueueCopy(buffer, offset, filled);
  }

  /** Moves queued bytes into a buffer. True if that gives it enough. @param {PullInto} target */
  #fill(target) {
    let goal = Math.min(target.filled + this.queue.totalSize, target.length);
    const aligned = goal - (goal % elementSize(target.View));
    if (aligned >= target.minimum) goal = aligned;
    while (target.filled < goal) {
      const head = this.queue.first;
      const count = Math.min(goal - target.filled, head.size);
      new Uint8Array(target.buffer, target.offset + target.filled).set(head.value.subarray(0, count));
      target.filled += count;
      this.queue.totalSize -= count;
      head.value = head.value.subarray(count);
      head.size -= count;
      if (head.size === 0) this.queue.shift();
    }
    return aligned >= target.minimum;
  }

  /** Removes and returns the buffers that the queue can fill. */
  #fillTargets() {
    let count = 0;
    while (count < this.#targets.length && this.queue.length > 0 && this.#fill(this.#targets[count])) count++;
    return this.#targets.splice(0, count);
  }

  /** @param {PullInto[]} targets */
  #commit(targets) {
    for (const target of targets) {
      if (this.isAwaited)
        this.reader?.requests.shift()[this.state === "closed" ? "close" : "chunk"](filledView(target));
    }
  }

  #invalidateByobRequest() {
    if (this.#byobRequest) this.#byobRequest.view = null;
    this.#byobRequest = null;
  }

  /** @override */
  discard() {
    this.#invalidateByobRequest();
    this.#targets = [];
    super.discard();
  }

  /** @override */
  readerReleased() {
    this.#targets = this.#targets.slice(0, 1);
    for (const target of this.#targets) target.isOrphaned = true;
  }
}

export class ByobRequest {
  /** @param {ByteReadable} stream @param {View | null} view null once the request is answered */
  constructor(stream, view) {
    this.stream = stream;
    this.view = view;
  }
}
