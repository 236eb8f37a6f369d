import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";

// Any fixed-width font will do: the page's text is proportional until it arrives.
const font = readFileSync(execFileSync("fc-match", ["-f", "%{file}", "monospace:fontformat=TrueType"], { encoding: "utf8" }));

function asWoff(sfnt) {
  const count = sfnt.readUInt16BE(4);
  const head = Buffer.alloc(44 + 20 * count);
  const parts = [head];
  for (let index = 0; index < count; index++) {
    const [tag, checksum, start, size] = [0, 4, 8, 12].map((at) => sfnt.readUInt32BE(12 + 16 * index + at));
    const table = sfnt.subarray(start, start + size);
    const packed = deflateSync(table).length < size ? deflateSync(table) : table;
    [tag, Buffer.concat(parts).length, packed.length, size, checksum].forEach((value, at) => head.writeUInt32BE(value, 44 + 20 * index + 4 * at));
    parts.push(packed, Buffer.alloc(-packed.length & 3));
  }
  head.write("wOFF");
  [sfnt.readUInt32BE(0), Buffer.concat(parts).length, count << 16, sfnt.length].forEach((value, at) => head.writeUInt32BE(value, 4 + 4 * at));
  return Buffer.concat(parts);
}

const page = `<style>
  @font-face { font-family: Plain; src: url(/broken.ttf), url("/font.ttf") format("truetype") }
  @font-face { font-family: "Packed one"; src: url(/font.woff) format("woff") }
  @font-face { font-family: Unused; src: url(/unused.ttf) }
  @font-face { font-family: Missing; src: url(/missing.ttf) }
</style>${["Plain", "Packed one", "Missing"].map((family) => `<p style="font-family: ${family}, serif"><span>iiii</span><span>mmmm</span>`).join("")}`;
const serve = (bytes) => (request, response) => response.end(bytes);
const server = await startServer({
  routes: { "/": page, "/font.ttf": serve(font), "/font.woff": serve(asWoff(font)), "/broken.ttf": serve(asWoff(font).subarray(0, 900)) },
});
after(() => server.close());
const fontRequests = () => server.requests.map(({ url }) => url).filter((url) => /ttf|woff/.test(url));

for (const { engine, skip } of engines)
  test(`${engine}: the web fonts that layout needs load, and document.fonts.ready waits for them`, { skip }, async (t) => {
    const browser = await startMcp({ engine });
    t.after(browser.close);
    await browser.text("markdown", { url: server.url("/") });
    if (engine === "light") assert.deepEqual(fontRequests(), []);
    const script = `await document.fonts.ready;
      return Array.from(document.querySelectorAll("p"), ({ children: [a, b] }) => Math.abs(a.offsetWidth - b.offsetWidth) <= 1)`;
    assert.equal(await browser.text("evaluate", { script }), "[true,true,false]");
    assert.ok(!fontRequests().includes("/unused.ttf"));
    assert.equal((await browser.call("screenshot")).content[0].type, "image");
  });
