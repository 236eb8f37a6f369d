// The server's side of a WebSocket, as a route for startServer().
import { createHash } from "node:crypto";

const CLOSE = 8;

/** A final frame, or a fragment. */
export function frame(opcode, payload, isFinal = true) {
  const bytes = Buffer.from(payload);
  const head = Buffer.from([(isFinal ? 0x80 : 0) | opcode, bytes.length < 126 ? bytes.length : 127]);
  const length = Buffer.alloc(bytes.length < 126 ? 0 : 8);
  if (length.length) length.writeBigUInt64BE(BigInt(bytes.length));
  return Buffer.concat([head, length, bytes]);
}

/** The first frame of `bytes`, once it is whole. */
function readFrame(bytes) {
  const extra = { 126: 2, 127: 8 }[bytes[1] & 0x7f] ?? 0;
  const start = 2 + extra + 4;
  if (bytes.length < start) return null;
  const length = extra ? bytes.readUIntBE(extra, 2) + (extra === 8 ? bytes.readUInt16BE(6) * 65536 : 0) : bytes[1] & 0x7f;
  if (bytes.length < start + length) return null;
  const payload = bytes.subarray(start, start + length).map((byte, i) => byte ^ bytes[start - 4 + (i % 4)]);
  return { opcode: bytes[0] & 0x0f, isFinal: bytes[0] >= 0x80, payload, end: start + length };
}

/** Chooses the last subprotocol, sends the request's headers as JSON, then `opening`, and echoes every frame. */
export const echoSocket =
  (...opening) =>
  ({ headers, socket }) => {
    const accept = createHash("sha1").update(`${headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
    const protocol = headers["sec-websocket-protocol"]?.split(", ").at(-1);
    const lines = ["HTTP/1.1 101 Switching Protocols", "Upgrade: websocket", "Connection: Upgrade", "Set-Cookie: socket=seen"];
    lines.push(`Sec-WebSocket-Accept: ${accept.digest("base64")}`, ...(protocol ? [`Sec-WebSocket-Protocol: ${protocol}`] : []));
    socket.write(Buffer.concat([Buffer.from(`${lines.join("\r\n")}\r\n\r\n`), frame(1, JSON.stringify(headers)), ...opening]));
    let unread = Buffer.alloc(0);
    socket.on("error", () => {});
    socket.on("data", (bytes) => {
      unread = Buffer.concat([unread, bytes]);
      for (let next; socket.writable && (next = readFrame(unread)); unread = unread.subarray(next.end)) {
        const isPong = next.opcode === 10;
        socket.write(isPong ? frame(1, `pong ${next.payload}`) : frame(next.opcode, next.payload, next.isFinal));
        if (next.opcode === CLOSE) socket.end();
      }
    });
  };
