import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { listen } from "../../../scripts/static_server.js";
import { runSkiff } from "../../support/skiff.js";

export const unhurried = ["--host-delay", "0", "--host-concurrency", "4", "--retry-delay", "0"];

export const parseRecords = (text) => text.split("\n").slice(0, -1).map((line) => JSON.parse(line));
export const readRecords = (path) => parseRecords(readFileSync(path, "utf8"));

/** The records of a batch that must finish, in the order of its rows and then of URLs. */
export async function batch(args, options) {
  const { code, stdout, stderr } = await runSkiff(["batch", ...unhurried, ...args], options);
  const records = parseRecords(stdout);
  assert.equal(code, records.some((record) => record.error) ? 3 : 0, stderr);
  return records.sort((a, b) => (a.row ?? Infinity) - (b.row ?? Infinity) || a.url.localeCompare(b.url));
}

/**
 * A site for any name under `localhost`. A route is HTML, or `(response, visit)`; "*" takes the other paths.
 * `visits` lists what arrived, as `{host, path, at, count, headers}`, where `count` numbers the visits to that URL.
 */
export async function startSite(context, routes) {
  const visits = [];
  const counts = new Map();
  const server = await listen((request, response, url) => {
    counts.set(url.href, (counts.get(url.href) ?? 0) + 1);
    const visit = { host: url.hostname, path: request.url, at: performance.now(), count: counts.get(url.href), headers: request.headers };
    if (url.pathname !== "/favicon.ico") visits.push(visit);
    const route = routes[url.pathname] ?? (url.pathname === "/robots.txt" ? undefined : routes["*"]);
    response.setHeader("content-type", "text/html; charset=utf-8");
    if (typeof route === "function") return route(response, visit);
    return response.writeHead(route === undefined ? 404 : 200).end(route ?? "Not found");
  });
  context.after(server.close);
  return {
    visits,
    url: (path, name) => `http://${name ? `${name}.localhost` : "127.0.0.1"}:${server.port}${path}`,
    pageVisits: (name) => visits.filter(({ host, path }) => path !== "/robots.txt" && (!name || host === `${name}.localhost`)),
  };
}

export const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

export const gapsBetween = (visits) => visits.slice(1).map((visit, index) => visit.at - visits[index].at);

export function assertGaps(visits, least) {
  assert.ok(visits.length > 1);
  const smallest = Math.min(...gapsBetween(visits));
  assert.ok(smallest >= least, `${smallest} ms between two requests, not ${least}`);
}

/** Asserts that the records are those of the URLs, each once, and that each holds its own page. */
export function assertEachOnce(records, urls) {
  assert.deepEqual(records.map(({ url }) => url).sort(), urls.toSorted());
  assert.deepEqual(records.filter(({ url, error, content }) => error || content.trim() !== `# ${new URL(url).pathname}`), []);
}

/** The route for that. The heading comes from a script. */
export const namedPage = "<h1></h1><script>document.querySelector('h1').textContent = location.pathname</script>";
