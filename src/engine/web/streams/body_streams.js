// The operations that streams.h offers to C++.
import { pipeStreams } from "./pipe.js";
import { inMicrotask, noop, resolved, upon } from "./promises.js";
import { counting } from "./queuing.js";
import { Reader } from "./readable.js";
import { ByteReadable, constructorOf } from "./readable_bytes.js";
import { readables } from "./readable_interfaces.js";
import { teeStream } from "./tee.js";
import { Transform } from "./transform.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** It has no prototype, on which a page could put `then`. @typedef {{bytes: Bytes, isLast: boolean}} Part */

/** @param {() => Promise<Part>} pull @param {() => void} cancel */
function fromSource(pull, cancel) {
  const stream = new ByteReadable(counting(0));
  /** @param {Part} part */
  const take = ({ bytes, isLast }) => {
    if (bytes.length > 0) stream.enqueue(bytes);
    if (!isLast) return;
    stream.close();
    if (stream.state === "closed" && stream.byobRequest) stream.respond(0);
  };
  return readables.wrap(stream.start({ pull: () => upon(pull(), take), cancel: () => resolved(cancel()) }));
}

/** @param {Bytes[]} chunks */
function joinChunks(chunks) {
  const bytes = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** @param {unknown} stream @param {(bytes: Bytes | null, reason?: any) => void} onDone */
function readAll(stream, onDone) {
  const reader = new Reader(readables.of(stream));
  /** @param {any} reason */
  const reject = (reason) => inMicrotask(() => onDone(null, reason));
  /** @type {Bytes[]} */
  const chunks = [];
  const request = {
    /** @param {any} chunk */
    chunk(chunk) {
      if (constructorOf(chunk) !== Uint8Array)
        return reject(new TypeError("a body's chunks must be Uint8Arrays"));
      chunks.push(new Uint8Array(chunk));
      inMicrotask(() => reader.read(request));
    },
    close: () => inMicrotask(() => onDone(joinChunks(chunks))),
    error: reject,
  };
  reader.read(request);
}

/** @param {unknown} stream */
function proxy(stream) {
  const identity = new Transform({});
  identity.started.resolve();
  upon(pipeStreams(readables.of(stream), identity.writable, {}), undefined, noop);
  return readables.wrap(identity.readable);
}

export const bodyOperations = {
  fromSource,
  readAll,
  proxy,
  fromBytes: (/** @type {Bytes} */ bytes) =>
    fromSource(() => resolved({ __proto__: null, bytes, isLast: true }), noop),
  isReadableStream: (/** @type {unknown} */ value) => readables.has(value),
  isDisturbed: (/** @type {unknown} */ stream) => readables.of(stream).isDisturbed,
  isUnusable: (/** @type {unknown} */ stream) =>
    readables.of(stream).isDisturbed || Boolean(readables.of(stream).reader),
  error: (/** @type {unknown} */ stream, /** @type {any} */ reason) => readables.of(stream).error(reason),
  tee: (/** @type {unknown} */ stream) =>
    teeStream(readables.of(stream)).map((branch) => readables.wrap(branch)),
};
