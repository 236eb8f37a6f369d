// The server's side of a WebSocket, as a route for startServer().
import { createHash } from "node:crypto";

const CLOSE = 8;

/** A final frame, or a fragment. */
export function frame(opcode, payload, isFinal = true) {
  const bytes = Buffer.from(payload);
  const [marker, extra] = bytes.length < 126 ? [bytes.length, 0] : bytes.length < 65536 ? [126, 2] : [127, 8];
  const length = Buffer.alloc(8);
  length.writeBigUInt64BE(BigInt(bytes.length));
  return Buffer.concat([Buffer.from([(isFinal ? 0x80 : 0) | opcode, marker]), length.subarray(8 - extra), bytes]);
}

/** The first frame of `bytes`, once it is whole. */
function readFrame(bytes) {
  const extra = { 126: 2, 127: 8 }[bytes[1] & 0x7f] ?? 0;
  const start = 2 + extra + 4;
  if (bytes.length < start) return null;
  const length = extra ? parseInt(bytes.toString("hex", 2, 2 + extra), 16) : bytes[1] & 0x7f;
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
        if (next.opcode === CLOSE && opening.some((sent) => (sent[0] & 0x0f) === CLOSE)) return socket.end();
        const isPong = next.opcode === 10;
        socket.write(isPong ? frame(1, `pong ${next.payload}`) : frame(next.opcode, next.payload, next.isFinal));
        if (next.opcode === CLOSE) socket.end();
      }
    });
  };
