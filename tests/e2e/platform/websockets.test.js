import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";
import { echoSocket, frame } from "../../support/web_socket.js";
import { output } from "../cli/helpers.js";

// talk() lists a socket's events; it sends `messages`, and closes once `count` have come.
const talk = `<body><script>
  const talk = (path, { protocols, messages = [], count = 0 } = {}) => new Promise((resolve) => {
    const socket = Object.assign(new WebSocket(path, protocols), { binaryType: "arraybuffer" });
    const events = [];
    socket.onopen = () => messages.forEach((message) => socket.send(message));
    socket.onerror = () => events.push("error");
    socket.onmessage = ({ data }) => events.push(data.byteLength ?? data) === count && socket.close(4000, "bye");
    socket.onclose = ({ code, reason, wasClean }) =>
      resolve({ events, end: [code, reason, wasClean, socket.protocol, socket.bufferedAmount] });
  });
</script>`;
const server = await startServer({
  routes: {
    "/": talk,
    "/report": `${talk}<script>talk("/socket", { count: 1 }).then(({ end }) => document.body.append(end[0]))</script>`,
    "/socket": echoSocket(),
    "/fragments": echoSocket(frame(1, "a", false), frame(9, "?"), frame(0, "hoy")),
    "/farewell": echoSocket(frame(8, Buffer.concat([Buffer.from([0x03, 0xe9]), Buffer.from("away")]))),
    "/garbled": echoSocket(frame(1, [0xff])),
  },
});
after(() => server.close());

for (const { engine, skip } of engines) {
  describe(`WebSocket on ${engine}`, { skip }, () => {
    let mcp;
    const run = async (call) => JSON.parse(await mcp.text("evaluate", { script: `${call}.then(JSON.stringify)` }));
    before(async () => {
      mcp = await startMcp({ engine });
      await mcp.text("goto", { url: server.url("/redirect?to=/&header=Set-Cookie: id=7; HttpOnly") });
    });
    after(() => mcp.close());

    test("the handshake has the origin, cookies and subprotocols, and messages keep their order", async () => {
      const messages = '["é", "", new Blob(["abc"]), new Uint8Array(3e6), "last"]';
      const { events, end } = await run(`talk("/socket", { protocols: ["a", "b"], messages: ${messages}, count: 6 })`);
      const { origin, cookie } = JSON.parse(events.shift());
      assert.deepEqual([origin, cookie], [server.origin, "id=7"]);
      assert.deepEqual(events, ["é", "", 3, 3e6, "last"]);
      assert.deepEqual(end, [4000, "bye", true, "b", 0]);
      assert.equal(await mcp.text("evaluate", { script: "document.cookie" }), "socket=seen");
    });

    test("fragments are joined, and pings answered", async () => {
      assert.deepEqual((await run('talk("/fragments", { count: 3 })')).events.slice(1), ["ahoy", "pong ?"]);
    });

    test("the server closes", async () => {
      assert.deepEqual((await run('talk("/farewell")')).end.slice(0, 3), [1001, "away", true]);
    });

    test("a refusal or bad text is an error", async () => {
      for (const path of ["/respond", "/garbled"]) {
        const { events, end } = await run(`talk("${path}")`);
        assert.deepEqual([events.at(-1), end[0], end[2]], ["error", 1006, false]);
      }
    });
  });
}

test("--block-urls holds for sockets", async () => {
  const read = (...flags) => output(["fetch", "--wait-until", "done", "--wait-ms", "50000", server.url("/report"), ...flags]);
  assert.equal(await read(), "4000\n");
  for (const pattern of ["ws://*", "http://*/socket"]) assert.equal(await read("--block-urls", pattern), "1006\n");
});
