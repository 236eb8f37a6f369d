// `./dev fleet ray`: the Ray stage on a cluster of two nodes, judged at the server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { skipUnlessLoopbackOnly } from "../../support/skiff.js";
import { scratchFolder } from "../cli/helpers.js";
import { assertEachOnce, assertGaps, gapsBetween, namedPage, redirectTo, startSite } from "./helpers.js";

// Ray looks for other machines and for cloud metadata, unless it can reach none.
const skip = (!process.env.SKIFF_RAY && "./dev fleet ray runs this") || skipUnlessLoopbackOnly;
const folder = scratchFolder();
const delay = 50;

test("the job finishes whole, and within its limits, when a node dies with a turn", { skip }, async (context) => {
  const env = {
    ...plainEnvironment, SKIFF_BINARY: skiffPath, PYTHONPATH: join(root, "clients/python"), PYTHONDONTWRITEBYTECODE: "1",
    HOME: folder, RAY_TMPDIR: folder, TMPDIR: folder, RAY_USAGE_STATS_ENABLED: "0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER: "0",
  };
  const cluster = spawn(join(process.env.SKIFF_RAY, "bin/python"), [join(root, "tests/fleet/ray_cluster.py")], { env });
  const exited = once(cluster, "exit");
  context.after(() => (cluster.stdin.end(), exited));
  let log = "";
  cluster.stderr.on("data", (bytes) => (log += bytes));
  const replies = createInterface(cluster.stdout)[Symbol.asyncIterator]();
  const send = (command) => cluster.stdin.write(`${JSON.stringify(command)}\n`);
  async function browse(rows, options) {
    send({ rows, options });
    const { value } = await replies.next();
    assert.ok(value, log.slice(-6000));
    return JSON.parse(value);
  }

  let killedAt = 0;
  const routes = {
    "/robots.txt": (response, { host }) => response.end(`User-agent: *\nDisallow: /private\n${host === "slow.localhost" ? "Crawl-delay: 0.15" : ""}`),
    "/start": `<a href=/1></a><a href=/next></a><a href=/private></a>${namedPage}`,
    "/next": `<a href=/1></a><a href=/start></a><a href=/2></a>${namedPage}`,
    "*": (response, { host, path, headers }) => {
      if (host === "moved.localhost") return redirectTo(site.url(path, "a"))(response);
      if (killedAt || site.pageVisits().length < 200 || !headers["user-agent"].endsWith("doomed")) return response.end(namedPage);
      // It gets no answer, so it dies holding this host's turn.
      killedAt = site.pageVisits().length;
      return send({ kill: true });
    },
  };
  const site = await startSite(context, routes);
  const hosts = ["a", "b", "slow", "moved"];
  const rows = Array.from({ length: 600 }, (_, id) => ({ id, url: site.url(`/${id}`, hosts[id % 4]) }));
  const start = performance.now();
  const { records, liveNodes } = await browse(rows, { args: ["--host-delay", `${delay}`], batch_size: 40 });

  assertEachOnce(records, rows.map(({ url }) => url));
  assert.deepEqual(records.map(({ input }) => input).sort((one, other) => one.id - other.id), rows);
  assert.deepEqual([killedAt > 0, liveNodes], [true, 1]);
  const early = site.pageVisits().slice(0, killedAt);
  assert.equal(new Set(early.map(({ headers }) => headers["user-agent"])).size, 2, "both nodes worked");
  for (const host of hosts) assertGaps(site.pageVisits(host), host === "slow" ? 150 : delay);
  const gaps = hosts.map((host) => `${host} ${Math.min(...gapsBetween(site.pageVisits(host))).toFixed(0)}`);
  console.log(`${records.length} records in ${((performance.now() - start) / 1000).toFixed(0)} s; the node died at request ${killedAt} of ${site.pageVisits().length}; least gaps in ms: ${gaps.join(", ")}`);

  const seeds = [{ title: "Ports", link: site.url("/start", "c") }, { title: "Bad", link: null }];
  const crawl = await browse(seeds, { url_column: "link", depth: 2, script: "return [input.title, page.evaluate('location.pathname')]", args: ["--host-delay", "0"] });
  assert.deepEqual(crawl.records.map(({ depth, result, error }) => `${depth} ${error?.kind ?? result}`).sort(), [
    '0 ["Ports", "/start"]', "0 InvalidUrl", '1 [null, "/1"]', '1 [null, "/next"]', "1 RobotsBlocked", '2 [null, "/2"]',
  ].sort());
});
