import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { startServer } from "../../support/server.js";
import { engines, runSkiff, skipUnlessLoopbackOnly } from "../../support/skiff.js";
import { assertFails, closedPort, listen, makeCertificate, output, scratchFolder } from "./helpers.js";

const folder = scratchFolder();
const tlsPort = await listen(createServer(makeCertificate(folder), (request, response) => response.end()));
const server = await startServer({
  routes: {
    "/page": `<title>Ferry</title><h1>Fares</h1><script>missing()</script><script>document.write(window.order ?? "", confirm("?"))</script>`,
    "/late": `<body><script>setTimeout(() => document.body.innerHTML = "<p id=late>Late", 700)</script>`,
    "/framed": `<p>Outer</p><iframe src="/respond?type=text/html&body=Inner"></iframe>`,
    "/leaving": `<p>Leaving</p><script>onload = () => location.href = "/stall"</script>`,
    "/busy": `<p>So far</p><script async src="/stall"></script>`,
    "/loop": `<p>Before</p><script>for (;;);</script>`,
    "/half": (request, response) => response.writeHead(200, { "content-type": "text/html" }).write(`<p>${"Half ".repeat(500)}`),
    "/facts": `<script>document.write([navigator.language, 1.5.toLocaleString(), new Date(0).getHours(), navigator.userAgent].join(" "))</script>`,
  },
});
after(() => server.close());

for (const { engine, skip } of engines) {
  describe(`fetch on ${engine}`, { skip }, () => {
    const fetch = (path, ...flags) => ["fetch", "--engine", engine, path.startsWith("/") ? server.url(path) : path, ...flags];

    test("injected scripts run in order, dialogs are dismissed, and a script error does not stop the page", async () => {
      writeFileSync(join(folder, "second.js"), "order += 'b'");
      const flags = ["--inject-script", "order = 'a'", "--inject-script-file", join(folder, "second.js"), "--inject-script", "order += 'c '"];
      assert.equal(await output(fetch("/page", ...flags)), "# Fares\n\nabc false\n");
    });

    test("dumps take a selector, strip modes, a base and a cap", async () => {
      const html = await output(fetch("/page", "--dump", "html", "--strip-mode", "js,css", "--with-base"));
      assert.match(html, new RegExp(`<base href="${server.origin}/page">.*<h1>Fares</h1>false`));
      assert.equal(await output(fetch("/page", "--dump-selector", "h1", "--dump-max-bytes", "4")), "# Fa\n\n[truncated]\n");
      await assertFails(fetch("/page", "--dump-selector", "table"), /nothing matches --dump-selector table/);
    });

    test("frames are dumped only when asked for", async () => {
      assert.equal(await output(fetch("/framed")), "Outer\n");
      assert.equal(await output(fetch("/framed", "--with-frames")), "Outer\n\nInner\n");
    });

    test("the other text formats", async () => {
      assert.match(await output(fetch("/page", "--dump", "semantic_tree_text")), /^\d+ RootWebArea 'Ferry'\n \d+ heading 'Fares'/);
      assert.equal(JSON.parse(await output(fetch("/page", "--dump", "semantic_tree"))).nodeName, "root");
      assert.equal(JSON.parse(await output(fetch("/page", "--dump", "structured_data"))).meta.title, "Ferry");
    });

    test("png and pdf", async () => {
      for (const [format, signature] of [["png", "\x89PNG"], ["pdf", "%PDF"]]) {
        const { content } = JSON.parse(await output(fetch("/page", "--dump", format, "--json")));
        assert.equal(atob(content).slice(0, 4), signature);
      }
    });

    test("several URLs each get a result, and one failure spoils only the exit code", async () => {
      const { code, stdout, stderr } = await runSkiff(fetch("/redirect", server.url("/respond?status=404&body=Gone&header=X-Port: Oban"), "--json"));
      const [failed, missing] = JSON.parse(stdout).results;
      assert.deepEqual([code, failed.http_status, failed.dump, failed.content], [1, 0, "", ""]);
      assert.match(failed.error, /TooManyRedirects/);
      assert.match(stderr, /^skiff: .*\/redirect: navigation failed: TooManyRedirects.*\n$/);
      assert.deepEqual([missing.http_status, missing.dump, missing.error], [404, "markdown", null]);
      assert.equal(missing.headers.find(({ name }) => name.toLowerCase() === "x-port").value, "Oban");
    });

    test("--fail-on-http-error exits with 22 after the dump", async () => {
      const { code, stdout } = await runSkiff(fetch("/respond?status=500&type=text/html&body=Oops", "--fail-on-http-error"));
      assert.deepEqual([code, stdout], [22, "Oops\n"]);
    });

    test("an unmet state dumps the page, and an unmet selector or script fails", async () => {
      assert.equal(await output(fetch("/late", "--wait-selector", "#late", "--wait-script", "late.textContent")), "Late\n");
      assert.equal(await output(fetch("/busy", "--wait-ms", "2000")), "So far\n");
      assert.equal(await output(fetch("/leaving", "--wait-ms", "2500")), "Leaving\n");
      await assertFails(fetch("/page", "--wait-selector", "#late", "--wait-ms", "200"), /nothing matched --wait-selector #late/);
      await assertFails(fetch("/page", "--wait-script", "0", "--wait-ms", "200"), /--wait-script was still falsy/);
    });

    test("--wait-script may use the body before it has arrived", async () => {
      const slow = `/slow?type=text/html&ms=300&chunk=${encodeURIComponent(`<!--${"x".repeat(1100)}-->`)}&body=Here`;
      assert.equal(await output(fetch(slow, "--wait-script", "document.body.textContent")), "Here\n");
    });

    test("--terminate-ms stops a script and dumps what there is", async () => {
      assert.equal(await output(fetch("/loop", "--terminate-ms", "5000")), "Before\n");
    });

    test("pages see the locale, time zone and user agent", async () => {
      const flags = ["--locale", "de-DE", "--timezone", "Asia/Tokyo",  "--user-agent", "Ferry/1"];
      assert.equal(await output(fetch("/facts", ...flags)), "de-DE 1,5 9 Ferry/1\n");
      const { headers } = server.requests.findLast(({ url }) => url === "/facts");
      assert.deepEqual([headers["user-agent"], headers["accept-language"]], ["Ferry/1", "de-DE,de;q=0.9"]);
    });

    test("pages see the viewport", async () => {
      const page = "data:text/html,<script>document.write(innerWidth, 'x', innerHeight)</script>";
      assert.equal(await output(fetch(page, "--viewport", "800x600")), "800x600\n");
    });

    test("a path opens that file with its scripts, which a web page cannot load", async () => {
      const script = join(folder, "a #b.js");
      writeFileSync(script, "document.write('Local')");
      const markup = `<body><script src="${pathToFileURL(script)}"></script><script>fetch("${pathToFileURL(script)}").then(() => document.body.append(" read"), () => {})</script>`;
      writeFileSync(join(folder, "page 100%.html"), markup);
      assert.equal(await output(fetch("page 100%.html"), { cwd: folder }), "Local\n");
      assert.equal(await output(fetch(`/respond?type=text/html&body=${encodeURIComponent(markup)}`)), "");
    });

    test("a network failure is one line that names the cause", async () => {
      await assertFails(fetch(`http://127.0.0.1:${await closedPort()}/`), /CouldntConnect/);
      await assertFails(fetch(`localhost:${tlsPort}`), /TlsFailure/);
      await assertFails(fetch("/truncated"), /TruncatedResponse/);
      await assertFails(fetch("/stall", "--http-timeout", "300"), /OperationTimedout/);
      await assertFails(fetch("/half", "--http-timeout", "800", "--wait-ms", "100"), /OperationTimedout/);
    });

    test("so is a name that does not resolve", { skip: skipUnlessLoopbackOnly }, async () => {
      await assertFails(fetch("http://absent.invalid/"), /CouldntResolveHost|INTERNET_DISCONNECTED/);
    });
  });
}

test("the light engine loads only the resources that it is told to", async () => {
  const fetch = (...flags) => output(["fetch", server.url("/framed"), "--with-frames", ...flags]);
  assert.equal(await fetch("--load-resources", "stylesheet,iframe"), "Outer\n\nInner\n");
  assert.equal(await fetch("--load-resources", "none"), "Outer\n");
  assert.equal(await fetch("--disable-subframes"), "Outer\n");
});
