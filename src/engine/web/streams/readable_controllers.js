// What an underlying source holds. https://streams.spec.whatwg.org/#rs-default-controller-class
import { Brand, toCount, toView } from "./idl.js";

/** @import { Readable } from "./readable.js" */
/** @import { ByobRequest, ByteReadable } from "./readable_bytes.js" */

/** @type {Brand<Readable>} */
export const defaultControllers = new Brand(() => ReadableStreamDefaultController);
/** @type {Brand<ByteReadable>} */
export const byteControllers = new Brand(() => ReadableByteStreamController);
/** @type {Brand<ByobRequest>} */
const byobRequests = new Brand(() => ReadableStreamBYOBRequest);

/** @param {Readable} stream */
export function stillOpen(stream) {
  if (!stream.canEnqueue) throw new TypeError("the stream is closing, closed or errored");
  return stream;
}

/** @param {unknown} value */
export function toFullView(value) {
  const view = toView(value);
  if (view.buffer.byteLength === 0 || view.byteLength === 0)
    throw new TypeError("the view is empty or detached");
  return view;
}

/** @param {ByobRequest} request */
function awaitingResponse(request) {
  if (!request.view) throw new TypeError("the request has already been answered");
  return request.stream;
}

export class ReadableStreamDefaultController {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get desiredSize() {
    return defaultControllers.of(this).desiredSize;
  }

  close() {
    stillOpen(defaultControllers.of(this)).close();
  }

  /** @param {any} [chunk] */
  enqueue(chunk = undefined) {
    stillOpen(defaultControllers.of(this)).enqueue(chunk);
  }

  /** @param {any} [reason] */
  error(reason = undefined) {
    defaultControllers.of(this).error(reason);
  }
}

export class ReadableByteStreamController {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get byobRequest() {
    const request = byteControllers.of(this).byobRequest;
    return request && byobRequests.wrap(request);
  }

  get desiredSize() {
    return byteControllers.of(this).desiredSize;
  }

  close() {
    stillOpen(byteControllers.of(this)).close();
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    stillOpen(byteControllers.of(this)).enqueue(toFullView(chunk));
  }

  /** @param {any} [reason] */
  error(reason = undefined) {
    byteControllers.of(this).error(reason);
  }
}

export class ReadableStreamBYOBRequest {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get view() {
    return byobRequests.of(this).view;
  }

  /** @param {unknown} bytesWritten */
  respond(bytesWritten) {
    const request = byobRequests.of(this);
    const count = toCount(bytesWritten, "bytesWritten");
    if (request.view?.buffer.detached) throw new TypeError("the request's buffer is detached");
    awaitingResponse(request).respond(count);
  }

  /** @param {unknown} newView */
  respondWithNewView(newView) {
    const stream = awaitingResponse(byobRequests.of(this));
    const view = toView(newView);
    if (view.buffer.detached) throw new TypeError("the view is detached");
    stream.respond(view.byteLength, view);
  }
}
