import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import { connect } from "node:net";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { createServer as createTlsServer } from "node:tls";
import zlib from "node:zlib";

import { startServer } from "../../support/server.js";
import { engines, runSkiff } from "../../support/skiff.js";
import { assertFails, listen, makeCertificate, output, scratchFolder } from "./helpers.js";

const folder = scratchFolder();
const html = { "content-type": "text/html" };
const long = "wave ".repeat(400_000).trim();
const encoders = { gzip: zlib.gzipSync, deflate: zlib.deflateSync, raw: zlib.deflateRawSync, zstd: zlib.zstdCompressSync, br: zlib.brotliCompressSync };
const server = await startServer({
  routes: {
    "/robots.txt": (request, response) => response.end("User-agent: *\nDisallow: /respond\nAllow: /respond?body=open"),
    "/scripted": `<p>Page</p><script src="/respond?type=text/javascript&body=document.write('Script')"></script>`,
    "/long": long,
    "/encoded"(request, response, { searchParams: query }) {
      const bytes = encoders[query.get("as")](long);
      response.writeHead(200, { ...html, "content-encoding": query.get("as").replace("raw", "deflate") });
      response.end(query.has("cut") ? bytes.subarray(0, bytes.length >> 1) : bytes);
    },
    "/tagged"(request, response) {
      const isCurrent = request.headers["if-none-match"] === '"1"';
      response.writeHead(isCurrent ? 304 : 200, { ...html, etag: '"1"' }).end(isCurrent ? "" : "Tagged");
    },
  },
});
after(() => server.close());
const requestsTo = (part) => server.requests.filter(({ url }) => url.includes(part));

const certificate = makeCertificate(folder);
const tls = createSecureServer({ ...certificate, allowHTTP1: true }, (request, response) => response.writeHead(200, html).end(request.httpVersion));
const tlsPort = await listen(tls);
const tlsUrl = `https://localhost:${tlsPort}/`;

// It hangs up without TLS's closing alert.
const abrupt = createTlsServer(certificate, (socket) =>
  socket.on("error", () => {}).once("data", () => socket.write("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\nWhole", () => socket.destroy())),
);
const abruptUrl = `https://localhost:${await listen(abrupt)}/`;

// It answers plain requests by itself, and tunnels only to the TLS server above.
const tunnels = [];
const proxy = createServer((request, response) => response.writeHead(200, html).end(`${request.url} ${request.headers["proxy-authorization"]}`));
proxy.on("connect", (request, socket) => {
  tunnels.push(request);
  socket.on("error", () => {});
  if (request.url !== `localhost:${tlsPort}` || !request.headers["proxy-authorization"]) return socket.end("HTTP/1.1 407 Who\r\n\r\n");
  socket.write("HTTP/1.1 200 OK\r\n\r\n");
  socket.pipe(connect(tlsPort, "127.0.0.1").unref().on("error", () => {})).pipe(socket);
});
const proxyHost = `127.0.0.1:${await listen(proxy)}`;

for (const { engine, skip } of engines) {
  describe(`network flags on ${engine}`, { skip }, () => {
    const fetch = (path, ...flags) => ["fetch", "--engine", engine, "--wait-until", "load", path.startsWith("/") ? server.url(path) : path, ...flags];

    test("a body with no length ends with its TLS connection", async () => {
      assert.equal(await output(fetch(abruptUrl, "--ca-cert", certificate.path)), "Whole\n");
    });

    test("TLS trusts the given certificates, and speaks HTTP/2 unless told not to", async () => {
      assert.equal(await output(fetch(tlsUrl, "--ca-cert", certificate.path)), "2.0\n");
      assert.equal(await output(fetch(tlsUrl, "--ca-path", folder, "--http-version", "1.1")), "1.1\n");
      assert.equal(await output(fetch(tlsUrl, "--insecure-disable-tls-host-verification")), "2.0\n");
      await assertFails(fetch(`https://127.0.0.1:${tlsPort}/`, "--ca-cert", certificate.path), /TlsFailure/);
    });

    test("a proxy carries requests, with either kind of credentials", async () => {
      assert.equal(await output(fetch("/via", "--http-proxy", proxyHost)), `${server.origin}/via undefined\n`);
      assert.match(await output(fetch("/via", "--http-proxy", `http://crew:p%40ss@${proxyHost}`)), new RegExp(`Basic ${btoa("crew:p@ss")}`));
      assert.equal(await output(fetch(tlsUrl, "--http-proxy", proxyHost, "--proxy-bearer-token", "t0k", "--ca-cert", certificate.path)), "2.0\n");
      assert.equal(tunnels.at(-1).headers["proxy-authorization"], "Bearer t0k");
      await assertFails(fetch(tlsUrl, "--http-proxy", proxyHost, "--ca-cert", certificate.path), /ProxyFailure.*407/);
      assert.deepEqual(tunnels.map(({ url }) => url).filter((url) => !url.startsWith("localhost")), [], "the browser's own traffic");
    });

    test("--http-header goes on every request and redirect, and the last of a name wins", async () => {
      server.requests.length = 0;
      await output(fetch("/redirect?to=/scripted", "--http-header", "X-Crew: a", "--http-header", "x-crew: b", "--http-header", "User-Agent: Mine"));
      const sent = server.requests.filter(({ url }) => url !== "/favicon.ico").map(({ headers }) => [headers["x-crew"], headers["user-agent"]]);
      assert.deepEqual(sent, Array(3).fill(["b", "Mine"]));
    });

    test("robots.txt and URL patterns block pages and resources", async () => {
      server.requests.length = 0;
      assert.equal(await output(fetch("/scripted", "--obey-robots")), "Page\n");
      assert.equal(requestsTo("robots.txt").length, 1);
      await assertFails(fetch("/redirect?to=/respond", "--obey-robots"), /RobotsBlocked/);
      assert.equal(await output(fetch("/scripted", "--block-urls", "*/RESPOND?*")), "Page\n");
      assert.deepEqual(requestsTo("/respond").filter(({ url }) => url.startsWith("/respond")), []);
    });

    test("private addresses are refused unless exempted, also after a redirect", async () => {
      server.requests.length = 0;
      await assertFails(fetch("/scripted", "--block-private-networks"), /AddressBlocked/);
      const viaName = `${server.crossSiteOrigin}/redirect?to=${server.url("/scripted")}`;
      await assertFails(fetch(viaName, "--block-private-networks", "--allow-private", "localhost"), /AddressBlocked/);
      await assertFails(fetch("/via", "--block-private-networks", "--http-proxy", proxyHost), /AddressBlocked/);
      assert.deepEqual(server.requests.map(({ url }) => url.split("?")[0]), ["/redirect"]);
      assert.equal(await output(fetch("/scripted", "--block-cidrs", "127.0.0.0/8", "--block-cidrs", "-127.0.0.1/32")), "Page\n\nScript\n");
    });

    test("cookies follow redirects when the host carries the requests", async () => {
      const text = await output(fetch("/redirect?to=/echo%3Ftype=text/plain&header=Set-Cookie: a=1; HttpOnly", "--http-timeout", "9000"));
      assert.match(text, /"cookie":"a=1"/);
    });

    test("the size limit counts decoded bytes", async () => {
      await assertFails(fetch("/encoded?as=gzip", "--http-max-response-size", "100000"), /ResponseTooLarge/);
    });

    test("the cache serves fresh responses and validates stale ones", async () => {
      const cache = ["--http-cache-dir", join(folder, `cache-${engine}`), "--json"];
      const fresh = "/respond?type=text/html&body=Fresh&header=Cache-Control:max-age=600";
      server.requests.length = 0;
      for (let run = 0; run < 2; run++) {
        const { results } = JSON.parse(await output(fetch(fresh, server.url("/tagged"), ...cache)));
        assert.deepEqual(results.map(({ content }) => content), ["Fresh\n", "Tagged\n"]);
      }
      assert.equal(requestsTo("Fresh").length, 1);
      assert.deepEqual(requestsTo("tagged").map(({ headers }) => headers["if-none-match"]), [undefined, '"1"']);
    });
  });
}

describe("the host's network", () => {
  const fetch = (path, ...flags) => ["fetch", server.url(path), ...flags];

  test("bodies larger than the channel's window arrive whole, in every coding", async () => {
    for (const path of ["/long", ...Object.keys(encoders).map((name) => `/encoded?as=${name}`)])
      assert.ok((await output(fetch(path))) === `${long}\n`, path);
  });

  test("a cut or corrupt coding is an error", async () => {
    for (const name of ["gzip", "zstd", "br"]) await assertFails(fetch(`/encoded?as=${name}&cut`), /TruncatedResponse/);
    await assertFails(fetch("/respond?body=plain text&header=Content-Encoding: zstd"), /BadContentEncoding/);
  });

  test("the request sent while the engine loads is the one that the engine would send", async () => {
    await output(fetch("/respond?body=early"));
    await output(fetch("/respond?body=late", "--inject-script", "1"));
    assert.equal(requestsTo("body=early").length, 1);
    assert.deepEqual(requestsTo("body=early")[0].headers, requestsTo("body=late")[0].headers);
  });

  test("the system's trust store and proxy variables apply", async () => {
    assert.equal(await output(["fetch", tlsUrl], { env: { SSL_CERT_FILE: certificate.path } }), "2.0\n");
    const env = { http_proxy: `http://${proxyHost}` };
    assert.equal(await output(["fetch", "http://ferry.invalid/"], { env }), "http://ferry.invalid/ undefined\n");
    assert.equal(await output(fetch("/scripted"), { env }), "Page\n\nScript\n");
  });

  test("--http-nav-delay holds back navigations beyond the burst", async () => {
    const urls = [1, 2, 3].map((n) => server.url(`/respond?body=paced${n}`));
    await runSkiff(["fetch", ...urls, "--json", "--http-nav-delay", "600000", "--http-nav-burst", "2", "--terminate-ms", "4000"]);
    assert.equal(requestsTo("paced").length, 2);
  });

  test("the cache keeps to its limit", async () => {
    const cache = join(folder, "small-cache");
    const urls = [1, 2, 3, 4].map((n) => server.url(`/respond?body=${n}&header=Cache-Control:max-age=600`));
    for (const url of urls) await output(["fetch", url, "--http-cache-dir", cache, "--http-cache-entry-limit", "2"]);
    assert.equal(readdirSync(cache).length, 2);
  });

  test("logs are logfmt, filtered by scope, and hold no secret", async () => {
    const logOf = async (...flags) => (await runSkiff(fetch("/respond?key=$LP_KEY", "--log-level", "info", ...flags), { env: { LP_KEY: "open-sesame" } })).stderr;
    assert.match(await logOf(), /^time=\S+Z level=info scope=http msg="GET http:\S+\?key=\$LP_KEY"$/m);
    assert.equal(await logOf("--log-filter", "all"), "");
    assert.match(await logOf("--log-filter", "all,+http", "--log-format", "pretty"), /^[\d:.]+ info +http: GET/);
  });
});
