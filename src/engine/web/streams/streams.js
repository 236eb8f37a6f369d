import { bodyOperations } from "./body_streams.js";
import { defineCompressionStreams, TextDecoderStream, TextEncoderStream } from "./codec_streams.js";
import { makeInterface } from "./idl.js";
import { ByteLengthQueuingStrategy, CountQueuingStrategy } from "./queuing.js";
import {
  ReadableByteStreamController,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
} from "./readable_controllers.js";
import {
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamDefaultReader,
} from "./readable_interfaces.js";
import { TransformStream, TransformStreamDefaultController } from "./transform.js";
import {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} from "./writable_interfaces.js";

/** @param {{createCodec: import("./codec_streams.js").CreateCodec}} natives */
export default function install(natives) {
  const interfaces = {
    ByteLengthQueuingStrategy,
    CountQueuingStrategy,
    ReadableByteStreamController,
    ReadableStream,
    ReadableStreamBYOBReader,
    ReadableStreamBYOBRequest,
    ReadableStreamDefaultController,
    ReadableStreamDefaultReader,
    TextDecoderStream,
    TextEncoderStream,
    TransformStream,
    TransformStreamDefaultController,
    WritableStream,
    WritableStreamDefaultController,
    WritableStreamDefaultWriter,
    ...defineCompressionStreams(natives.createCodec),
  };
  Object.values(interfaces).forEach(makeInterface);
  return { ...interfaces, ...bodyOperations };
}
