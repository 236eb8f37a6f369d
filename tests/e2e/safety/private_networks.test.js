// --block-private-networks, against two servers of our own: the page's, which is exempt, and one that is not.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { plainEnvironment, skiffPath } from "../../../scripts/project.js";
import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines, skipUnlessLoopbackOnly } from "../../support/skiff.js";
import { eventually, listen, scratchFolder } from "../cli/helpers.js";

const server = await startServer({ routes: { "/": "<script src=/resources/helpers.js></script><body>" } });
after(() => server.close());
const flags = ["--block-private-networks", "--allow-private", new URL(server.origin).host];

let connections = 0;
const paths = new Set();
const inner = createServer((request, response) => (paths.add(request.url), response.writeHead(404).end()));
const port = await listen(inner.on("connection", () => connections++));

// Each runs in the page, and settles when its request has ended.
const requestTypes = `
  const ended = (target) => Promise.race([next(target, "load"), next(target, "error")]);
  const add = (name, properties) => ended(document.body.appendChild(Object.assign(document.createElement(name), properties)));
  const inWorker = (source) => next(new Worker(URL.createObjectURL(new Blob([source + ".catch(() => {}).then(() => postMessage(0))"]))), "message");
  const ways = {
    fetch: (url) => fetch(url, { mode: "no-cors" }),
    preflight: (url) => fetch(url, { method: "PUT" }),
    keepalive: (url) => fetch(url, { mode: "no-cors", keepalive: true }),
    xhr: (url) => { const request = new XMLHttpRequest(); request.open("GET", url, false); request.send(); },
    events: (url) => { const source = new EventSource(url); return next(source, "error").then(() => source.close()); },
    script: (src) => add("script", { src }),
    module: (url) => import(url),
    sheet: (href) => add("link", { rel: "stylesheet", href }),
    sheetImport: (url) => add("link", { rel: "stylesheet", href: "/respond?type=text/css&body=" + encodeURIComponent('@import "' + url + '";') }),
    image: (src) => add("img", { src }),
    font(url) {
      const family = "f" + document.body.children.length;
      document.body.insertAdjacentHTML("beforeend", "<style>@font-face { font-family: " + family + "; src: url('" + url + "') }</style><p style='font-family: " + family + "'>Text");
      return document.body.offsetHeight && document.fonts.ready;
    },
    frame: (src) => add("iframe", { src }),
    workerFetch: (url) => inWorker('fetch("' + url + '", { mode: "no-cors" })'),
    workerScript: (url) => inWorker('(async () => importScripts("' + url + '"))()'),
  };`;
const requestEveryWay = (origin) => `${requestTypes}
  navigator.sendBeacon("${origin}/beacon");
  await next(new WebSocket("${origin}/socket"), "close");
  for (const [name, request] of Object.entries(ways))
    for (const url of ["${origin}/" + name, location.origin + "/redirect?status=307&to=${origin}/redirected/" + name])
      await (async () => request(url))().catch(() => {});
  return Object.keys(ways)`;

for (const { engine, skip } of engines)
  describe(`private networks on ${engine}`, { skip: skip || skipUnlessLoopbackOnly }, () => {
    async function start(t, ...args) {
      const browser = await startMcp({ engine, args: [...args, ...(engine === "light" ? ["--load-resources", "full"] : [])] });
      t.after(browser.close);
      await browser.text("goto", { url: server.url("/") });
      return browser;
    }

    test("no kind of request gets through, by itself or by a redirect, though each does without the flag", async (t) => {
      const script = requestEveryWay(`http://127.0.0.1:${port}`);
      connections = 0;
      const guarded = await start(t, ...flags);
      await guarded.text("evaluate", { script });
      for (const host of ["localhost", "inner.localhost", "127.1", "0x7f000001", "[::ffff:127.0.0.1]"])
        assert.match((await guarded.call("goto", { url: server.url(`/redirect?to=http://${host}:${port}/`) })).text, /AddressBlocked/, host);
      assert.equal(connections, 0);

      paths.clear();
      const names = JSON.parse(await (await start(t)).text("evaluate", { script }));
      await eventually(() => paths.has("/beacon"), "the beacon");
      assert.deepEqual(["/socket", ...names.flatMap((name) => [`/${name}`, `/redirected/${name}`])].filter((path) => !paths.has(path)), []);
    });

    // The name is in a hosts file that only this run of Skiff sees.
    const hosts = join(scratchFolder(), "hosts");
    writeFileSync(hosts, "127.0.0.1 localhost ferry.example\n");
    const withHosts = ["--map-root-user", "--mount", "sh", "-c", 'mount --bind "$0" /etc/hosts && exec "$@"', hosts];
    const cannotMount = spawnSync("unshare", [...withHosts, "true"]).status !== 0 && "no mount namespace";

    test("a public name that resolves to a private address is refused", { skip: cannotMount }, async () => {
      const fetch = (...args) =>
        new Promise((resolve) => {
          execFile("unshare", [...withHosts, skiffPath, "fetch", "--engine", engine, ...args], { env: plainEnvironment }, (error, stdout, stderr) => resolve(stdout + stderr));
        });
      const named = `http://ferry.example:${port}`;
      const page = `<body><script>new WebSocket("${named}").onclose = () => document.body.append("closed")</script>`;
      const withSocket = [server.url(`/respond?type=text/html&body=${encodeURIComponent(page)}`), "--wait-script", "document.body.lastChild.data"];
      connections = 0;
      assert.match(await fetch(server.url(`/redirect?to=${named}`), ...flags), /AddressBlocked: ferry.example is at the blocked address 127.0.0.1/);
      assert.equal(await fetch(...withSocket, ...flags), "closed\n");
      assert.equal(connections, 0);
      await fetch(...withSocket, ...flags, "--allow-private", "ferry.example");
      assert.notEqual(connections, 0);
    });
  });
