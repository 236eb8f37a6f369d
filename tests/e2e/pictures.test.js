// Screenshots have the right colour at chosen points, on both engines.
import assert from "node:assert/strict";
import { test } from "node:test";

import { PNG } from "pngjs";

import { startMcp } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { engines } from "../support/skiff.js";

const tealPng = PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([0, 128, 128, 255]) }));

// Each is drawn in a square of 40 px: its markup, a point in it, and the colour there.
const samples = {
  "a background": [`<p style="background: red">`, 20, 20, "255,0,0"],
  "a border": [`<p style="border: 10px solid blue; box-sizing: border-box">`, 4, 20, "0,0,255"],
  "a rounded corner": [`<p style="background: red; border-radius: 50%">`, 2, 2, "255,255,255"],
  "an inner shadow": [`<p style="box-shadow: inset 0 0 0 99px lime">`, 20, 20, "0,255,0"],
  "a gradient": [`<p style="background: linear-gradient(to right, red 50%, blue 50%)">`, 30, 20, "0,0,255"],
  "stacking": [`<p style="background: blue; z-index: 1"></p><p style="background: red">`, 20, 20, "0,0,255"],
  "a transform, clipped": [`<p style="overflow: hidden; width: 20px"><i style="background: red; translate: 10px"></i>`, 25, 20, "255,255,255"],
  "no opacity": [`<p style="background: red; opacity: 0">`, 20, 20, "255,255,255"],
  "an image": [`<img src=/teal.png width=40 height=40>`, 20, 20, "0,128,128"],
  "a background image": [`<p style="background: url(/teal.png)">`, 20, 20, "0,128,128"],
  "an SVG arc": [`<svg viewBox="0 0 4 4"><path d="M0 2a2 2 0 0 1 4 0z" fill="navy"/></svg>`, 20, 10, "0,0,128"],
  "a frame": [`<iframe style="border: 0" srcdoc="<body bgcolor=yellow>"></iframe>`, 20, 20, "255,255,0"],
  "a glyph": [`<p style="font: 60px/40px monospace; color: purple; overflow: hidden">█`, 18, 20, "128,0,128"],
};

const page = `<!doctype html><meta charset=utf-8>
  <style>body { margin: 0; display: flex } div { position: relative; width: 40px; height: 40px }
    div > *, i { position: absolute; width: 40px; height: 40px; margin: 0 }</style>
  ${Object.values(samples).map(([markup]) => `<div>${markup}</div>`).join("")}`;

for (const { engine, skip } of engines) {
  test(`${engine} paints`, { skip }, async (t) => {
    const server = await startServer({ routes: { "/page": page, "/teal.png": (request, response) => response.end(tealPng) } });
    const browser = await startMcp({ engine, args: ["--viewport", "800x600"] });
    t.after(() => Promise.all([browser.close(), server.close()]));
    const { content } = await browser.call("screenshot", { url: server.url("/page") });
    const picture = PNG.sync.read(Buffer.from(content[0].data, "base64"));
    for (const [index, [name, [, x, y, colour]]] of Object.entries(samples).entries()) {
      const offset = (y * picture.width + index * 40 + x) * 4;
      await t.test(name, () => assert.equal(picture.data.subarray(offset, offset + 3).join(), colour));
    }
  });
}
