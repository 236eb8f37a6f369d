import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { engines } from "../../support/skiff.js";
import { eventually } from "../cli/helpers.js";
import { batch, redirectTo, startSite } from "./helpers.js";

const links = (...targets) => targets.map((target) => `<a href="${target}">link</a>`).join("");
const depths = (records) => Object.fromEntries(records.map(({ url, depth, error }) => [new URL(url).pathname, error?.kind ?? depth]));

for (const { engine, skip } of engines)
  test(`${engine}: links are followed within the site, each page once`, { skip }, async (context) => {
    const routes = {
      "/robots.txt": "User-agent: *\nDisallow: /private",
      "/a": `${links("/", "/b#top", "/deep", "/private", "mailto:ann@ferry.test")}<a rel="noopener nofollow" href="/no">no</a>`,
      "/b": `<meta name="robots" content="noindex, nofollow">${links("/no")}`,
      "/deep": links("/deeper"),
      "/elsewhere": links("/no"),
    };
    const site = await startSite(context, routes);
    routes["/"] = `<title>Ports</title><p id="host"></p>${links("/a", "a#again", "/away", site.url("/no", "other"))}
      <script>host.attachShadow({ mode: "open" }).innerHTML = '${links("/b")}'</script>`;
    routes["/away"] = redirectTo(site.url("/elsewhere", "other"));
    const records = await batch([site.url("/"), "--depth", "2", "--engine", engine]);
    assert.deepEqual(depths(records), { "/": 0, "/a": 1, "/away": 1, "/b": 1, "/deep": 2, "/private": "RobotsBlocked" });
    assert.deepEqual(site.pageVisits().map(({ path }) => path).sort(), ["/", "/a", "/away", "/b", "/deep", "/elsewhere"]);
    assert.equal(records[0].title, "Ports");
    assert.deepEqual(records[4], {
      version: 1, url: site.url("/deep"), row: null, depth: 2, source: site.url("/a"), attempts: 1, final_url: site.url("/deep"),
      http_status: 200, title: null, error: null, content: `[link](${site.url("/deeper")})\n`, result: null, input: null,
    });
  });

test("a page's depth is that of the shortest way to it, even when that way is slow", async (context) => {
  const site = await startSite(context, {
    "/": links("/slow", "/quick"),
    "/slow": (response, { count }) => response.writeHead(count === 1 ? 503 : 200).end(links("/meeting")),
    "/quick": links("/between"),
    "/between": links("/meeting"),
    "/meeting": links("/last"),
    "/last": "<p>The end",
  });
  const found = depths(await batch([site.url("/"), "--depth", "3", "--retry-delay", "300"]));
  assert.deepEqual([found["/meeting"], found["/last"]], [2, 3]);
});

test("--follow narrows the links, --links lists them, and --ignore-robots takes all", async (context) => {
  const site = await startSite(context, {
    "/robots.txt": "User-agent: *\nDisallow: /docs",
    "/": `${links("/shop", "/docs/a")}<a rel=nofollow href=/docs/b>b</a>`,
    "*": "<p>Page",
  });
  const records = await batch([site.url("/"), "--depth", "1", "--follow", "*/docs/*", "--links", "--ignore-robots"]);
  assert.deepEqual(depths(records), { "/": 0, "/docs/a": 1, "/docs/b": 1 });
  assert.deepEqual(records[0].links, [site.url("/docs/a"), site.url("/docs/b")]);
  assert.equal(site.visits.length, 3);
});

test("sitemaps: named by robots.txt, indexed, gzipped, plain, circular and broken", async (context) => {
  const routes = { "/one": links("/linked"), "*": "<p>Page", "/missing.xml": (response) => response.writeHead(404).end() };
  const site = await startSite(context, routes);
  const list = (root, entry, paths) => `\n<?xml version="1.0"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
    ${paths.map((path) => `<${entry}><loc>\n${site.url(path)} </loc><i:image><i:loc>/no.png</i:loc></i:image></${entry}>`).join("")}</${root}>`;
  Object.assign(routes, {
    "/robots.txt": `Sitemap: ${site.url("/index.xml")}\nUser-agent: other\nDisallow: /`,
    "/index.xml": list("sitemapindex", "sitemap", ["/index.xml", "/moved.xml", "/plain.txt", "/missing.xml", "/cut.xml", "/page.xml"]),
    "/moved.xml": redirectTo("/packed.xml.gz"),
    "/packed.xml.gz": gzipSync(list("urlset", "url", ["/", "/one", "/two?a=1&amp;b=2"])),
    "/plain.txt": `\uFEFF${site.url("/one")}\r\n${site.url("/three")}\r\n`,
    "/cut.xml": "<urlset><url><loc>",
    "/page.xml": "<html></html>",
    "/sitemap.xml": list("urlset", "url", ["/usual"]),
  });
  const records = await batch(["--sitemap", site.url("/"), "--depth", "1"]);
  assert.deepEqual(depths(records), {
    "/": 0, "/one": 0, "/two": 0, "/three": 0, "/linked": 1, "/missing.xml": "HttpError", "/cut.xml": "BadSitemap", "/page.xml": "BadSitemap",
  });
  assert.deepEqual([records.length, records.at(-1).url], [8, site.url("/two?a=1&b=2")]);

  delete routes["/robots.txt"];
  assert.deepEqual(depths(await batch(["--sitemap", site.url("/")])), { "/usual": 0 });
});

test("one host's pause holds up no other", async (context) => {
  let release;
  const site = await startSite(context, { "/held": (response) => (release = () => response.end("<p>Late")), "*": "<p>Page" });
  const urls = [site.url("/held", "slow"), ...["/1", "/2", "/3"].flatMap((path) => [site.url(path, "slow"), site.url(path, "quick")])];
  const running = batch([...urls, "--concurrency", "2", "--host-concurrency", "1", "--http-timeout", "0"]);
  await eventually(() => release && site.pageVisits("quick").length === 3, "the quick host is done");
  assert.equal(site.pageVisits("slow").length, 1);
  release();
  assert.equal((await running).filter(({ error }) => !error).length, 7);
});
