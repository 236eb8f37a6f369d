// The web's rules that show only at a server or on the disk. tests/web/safety has those that a page can see.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { dirname, join } from "node:path";
import { after, describe, test } from "node:test";

import { startCdp } from "../../support/cdp.js";
import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";
import { assertFails, eventually, listen, makeCertificate, scratchFolder } from "../cli/helpers.js";

const server = await startServer({
  routes: {
    "/": "<script src=/resources/helpers.js></script><body>",
    "/file": (request, response, { searchParams: query }) => response.writeHead(200, { "content-disposition": query.get("as") }).end("planted"),
  },
});
after(() => server.close());
const { origin: own, crossSiteOrigin: foreign } = server;

async function arrival(mark) {
  const find = () => server.requests.find(({ url }) => url.endsWith(`?${mark}`));
  await eventually(find, `the request ${mark}`);
  return find();
}

const folder = scratchFolder();
const secret = join(folder, "secret.js");
writeFileSync(secret, "top.hasLeaked = true");

let tlsRequests = 0;
const untrusted = createServer(makeCertificate(folder), (request, response) => (tlsRequests++, response.end()));
const untrustedHost = `localhost:${await listen(untrusted.on("upgrade", (request, socket) => (tlsRequests++, socket.destroy())))}`;

/** Has a page download files with bad names. They must hide nowhere, and replace nothing. */
async function assertDownloadsStayIn(downloads, run, refresh = () => {}) {
  writeFileSync(join(downloads, "kept.txt"), "mine");
  const above = dirname(downloads);
  const names = ['="../up.txt"', `="${above}/absolute.txt"`, "*=UTF-8''..%2Fcoded.txt", '=".."', '=".profile"', '="kept.txt"'];
  const saved = () => readdirSync(downloads).filter((name) => !/^\.|^[0-9a-f-]{32}/.test(name));
  for (const [index, name] of names.entries()) {
    await run(`void (location = ${JSON.stringify(`/file?as=${encodeURIComponent(`attachment; filename${name}`)}`)})`);
    await eventually(async () => {
      await refresh();
      assert.deepEqual(readdirSync(above), ["downloads"]);
      return saved().length === index + 2;
    }, name);
  }
  assert.equal(readFileSync(join(downloads, "kept.txt"), "utf8"), "mine");
}

test("a download's name stays in the folder that a CDP client chose", async (t) => {
  const downloadPath = join(folder, "cdp/downloads");
  mkdirSync(downloadPath, { recursive: true });
  const page = await startCdp("light");
  t.after(page.close);
  await page.call("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
  await page.open(own);
  await assertDownloadsStayIn(downloadPath, page.evaluate);
});

for (const { engine, skip } of engines)
  describe(`the web's rules on ${engine}`, { skip }, () => {
    const downloads = join(folder, engine, "downloads");
    let browser;
    async function at(url) {
      mkdirSync(downloads, { recursive: true });
      browser ??= await startMcp({ engine, args: ["--download-dir", downloads] });
      await browser.text("goto", { url });
      server.requests.length = 0;
      return (script) => browser.text("evaluate", { script });
    }
    after(() => browser?.close());

    test("script neither reads nor replaces an HttpOnly cookie", async () => {
      const run = await at(own);
      const seen = await run(`const answer = await fetch("/respond?header=Set-Cookie: hidden=1; HttpOnly; Path=/echo");
        history.pushState(null, "", "/echo");
        document.cookie = "hidden=2; path=/echo";
        return [document.cookie, answer.headers.get("set-cookie"), (await (await fetch("/echo")).json()).headers.cookie]`);
      assert.deepEqual(JSON.parse(seen), ["", null, "hidden=1"]);
    });

    test("SameSite cookies go to another site only as far as they allow", async () => {
      await at(`${foreign}/respond?header=Set-Cookie: strict=1; SameSite=Strict&header=Set-Cookie: lax=1; SameSite=Lax`);
      const submit = (method, action) => `document.body.appendChild(Object.assign(document.createElement("form"), { method: "${method}", action: "${action}" })).submit()`;
      const ways = {
        fetch: [(url) => `fetch("${url}", { mode: "no-cors", credentials: "include" })`],
        script: [(url) => `document.body.append(Object.assign(document.createElement("script"), { src: "${url}" }))`],
        frame: [(url) => `addFrame({ src: "${url}" })`],
        socket: [(url) => `new WebSocket("${url}")`],
        post: [(url) => submit("post", url)],
        link: [(url) => `location = "${url}"`, "lax=1"],
        redirect: [(url) => `location = "/redirect?to=${encodeURIComponent(url)}"`, "lax=1"],
      };
      for (const [name, [script, expected]] of Object.entries(ways)) {
        await (await at(own))(`${script(`${foreign}/respond?${name}`)}; return 0`);
        assert.equal((await arrival(name)).headers.cookie, expected, name);
      }
      await browser.text("goto", { url: `${foreign}/respond?typed` });
      assert.equal((await arrival("typed")).headers.cookie, "strict=1; lax=1");
    });

    test("nothing is sent to a server whose certificate is not trusted", async () => {
      const run = await at(own);
      const outcomes = await run(`return Promise.all([
        fetch("https://${untrustedHost}/", { mode: "no-cors" }).catch((error) => error.name),
        next(new WebSocket("wss://${untrustedHost}/"), "error").then(({ type }) => type)])`);
      assert.deepEqual(JSON.parse(outcomes), ["TypeError", "error"]);
      await assertFails(["fetch", "--engine", engine, `https://${untrustedHost}/`], /TlsFailure/);
      assert.equal(tlsRequests, 0);
    });

    test("a page reaches no file, and no scheme but the web's", async () => {
      const run = await at(own);
      const outcomes = await run(`const file = "file://${secret}";
        const failure = (promise) => promise.then(() => "loaded", () => "refused");
        const redirected = "/redirect?to=" + file;
        const script = (src) => new Promise((onload, onerror) => document.body.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
        const ftp = location.origin.replace("http", "ftp");
        return Promise.all([fetch(file), fetch(file, { mode: "no-cors" }), fetch(redirected), script(file), script(redirected), import(file), fetch(ftp, { mode: "no-cors" })].map(failure))`);
      assert.deepEqual(JSON.parse(outcomes), Array(7).fill("refused"));
      for (const script of [`location = "file://${secret}"`, `location = "/redirect?to=file://${secret}"`]) {
        await (await at(own))(`${script}; return 0`);
        assert.doesNotMatch((await browser.call("markdown")).text, /hasLeaked/);
      }
    });

    test("a download's name stays in its folder", async () => {
      const run = await at(own);
      await assertDownloadsStayIn(downloads, run, () => browser.text("downloads"));
    });

    test("a popup keeps its opener's sandbox, on other sites too, unless it may escape", async () => {
      const page = (origin, script) => `${origin}/respond?type=text/html&body=${encodeURIComponent(`<script>${script}</script>`)}`;
      for (const [more, expected] of [["", "null"], ["allow-popups-to-escape-sandbox", foreign]]) {
        const second = page(foreign, `fetch("/respond?origin=" + origin, { mode: "no-cors" })`);
        const opener = page(own, `open("${page(own, `location = "${second}"`)}")`);
        await (await at(own))(`addFrame({ src: ${JSON.stringify(opener)}, sandbox: "allow-scripts allow-popups ${more}" }); return 0`);
        await arrival(`origin=${expected}`);
      }
    });
  });
