// https://encoding.spec.whatwg.org/#interface-textdecoderstream and https://compression.spec.whatwg.org/
import { Brand, toEnum, toView } from "./idl.js";
import { noop, rejectOnThrow, resolved } from "./promises.js";
import { readables } from "./readable_interfaces.js";
import { Transform } from "./transform.js";
import { writables } from "./writable_interfaces.js";

/** @typedef {(format: string, compresses: boolean) => (bytes?: BufferSource) => Uint8Array} CreateCodec */
/** @typedef {{length: number}} Output */

/**
 * A transform whose empty outputs are dropped. `check` may throw after each one.
 * @param {(chunk: any) => Output} convert @param {() => Output} flush
 */
function codecTransform(convert, flush, check = noop) {
  /** @param {Output} output */
  function emit(output) {
    if (output.length > 0) stream.enqueue(output);
    check();
    return resolved();
  }
  /** @type {Transform} */
  const stream = new Transform({
    transform: (chunk) => rejectOnThrow(() => emit(convert(chunk))),
    flush: () => rejectOnThrow(() => emit(flush())),
  });
  stream.started.resolve();
  return stream;
}

/** Adds `readable` and `writable` to a class. @param {Function} type @returns {Brand<Transform>} */
function transformBrand(type) {
  /** @type {Brand<Transform>} */
  const brand = new Brand(() => type);
  const sides = {
    get readable() {
      return readables.wrap(brand.of(this).readable);
    },
    get writable() {
      return writables.wrap(brand.of(this).writable);
    },
  };
  Object.defineProperties(type.prototype, Object.getOwnPropertyDescriptors(sides));
  return brand;
}

export class TextDecoderStream {
  #decoder;

  /** @param {TextDecoderOptions} [options] */
  constructor(label = "utf-8", options = undefined) {
    const decoder = (this.#decoder = new TextDecoder(label, options));
    // An undefined chunk is an error, not an empty one.
    textDecoderStreams.bind(
      this,
      codecTransform(
        (chunk) => decoder.decode(chunk ?? null, { stream: true }),
        () => decoder.decode(),
      ),
    );
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}

export class TextEncoderStream {
  #encoder = new TextEncoder();
  /** The first half of a surrogate pair that a chunk ended with. */
  #held = "";

  constructor() {
    textEncoderStreams.bind(
      this,
      codecTransform(
        (chunk) => this.#encode(`${chunk}`),
        () => this.#encoder.encode(this.#held),
      ),
    );
  }

  /** @param {string} chunk */
  #encode(chunk) {
    const text = this.#held + chunk;
    this.#held = /[\uD800-\uDBFF]/.test(text.slice(-1)) ? text.slice(-1) : "";
    return this.#encoder.encode(text.slice(0, text.length - this.#held.length));
  }

  get encoding() {
    return this.#encoder.encoding;
  }
}

const textDecoderStreams = transformBrand(TextDecoderStream);
const textEncoderStreams = transformBrand(TextEncoderStream);

/** @param {CreateCodec} createCodec */
export function defineCompressionStreams(createCodec) {
  /** @param {unknown} format @param {boolean} compresses */
  function zlibTransform(format, compresses) {
    const codec = createCodec(toEnum(format, ["deflate", "deflate-raw", "gzip"], "the format"), compresses);
    return codecTransform(
      (chunk) => codec(chunk instanceof ArrayBuffer ? chunk : toView(chunk)),
      codec,
      () => codec(new Uint8Array()),
    );
  }

  class CompressionStream {
    /** @param {unknown} format */
    constructor(format) {
      compressors.bind(this, zlibTransform(format, true));
    }
  }

  class DecompressionStream {
    /** @param {unknown} format */
    constructor(format) {
      decompressors.bind(this, zlibTransform(format, false));
    }
  }

  const compressors = transformBrand(CompressionStream);
  const decompressors = transformBrand(DecompressionStream);
  return { CompressionStream, DecompressionStream };
}
