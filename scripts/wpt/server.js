// `wpt serve`, inside the namespaces that run.sh makes.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { domainToASCII } from "node:url";

import { isLoopbackOnly, plainEnvironment } from "../project.js";

// Fixed, because some subtests have them in their names.
const ports = {
  http: [8000, 8001],
  https: [8443, 8444],
  ws: [8888],
  wss: [8889],
  h2: [9000],
  "http-local": [],
  "http-public": [],
  "https-local": [],
  "https-public": [],
  "webtransport-h3": [],
};

function hostsFile() {
  const labels = ["www", "www1", "www2", "天気の良い日", "élève"].map((label) => `${label}.`);
  const prefixes = ["", ...labels, ...labels.flatMap((outer) => labels.map((inner) => outer + inner))];
  const names = ["web-platform.test", "not-web-platform.test"].flatMap((host) =>
    prefixes.map((prefix) => domainToASCII(prefix + host)),
  );
  return ["localhost", ...names].map((name) => `127.0.0.1 ${name}\n`).join("");
}

/** @param {string} test a path with its query */
export function urlOf(test) {
  const name = test.split("?")[0];
  if (name.includes(".h2.")) return `https://web-platform.test:${ports.h2[0]}/${test}`;
  if (name.includes(".https.")) return `https://web-platform.test:${ports.https[0]}/${test}`;
  return `http://${name.includes(".www.") ? "www." : ""}web-platform.test:${ports.http[0]}/${test}`;
}

/**
 * @param {string} checkout
 * @returns {Promise<void>} once it answers. It stops with this process.
 */
export async function startWptServer(checkout) {
  if (!isLoopbackOnly) throw new Error("run this through ./dev wpt, which confines it to loopback");
  const scratch = mkdtempSync(join(tmpdir(), "skiff-wpt-"));
  const [hosts, config] = [join(scratch, "hosts"), join(scratch, "config.json")];
  writeFileSync(hosts, hostsFile());
  writeFileSync(config, JSON.stringify({ ports, check_subdomains: false, logging: { level: "critical" } }));
  for (const [source, target] of [
    [hosts, "/etc/hosts"],
    [join(import.meta.dirname, "report.page.js"), join(checkout, "resources/testharnessreport.js")],
    [join(import.meta.dirname, "driver.page.js"), join(checkout, "resources/testdriver-vendor.js")],
  ])
    execFileSync("mount", ["--bind", source, target]);

  const server = spawn("python3", ["wpt", "serve", "--config", config], {
    cwd: checkout,
    env: { ...plainEnvironment, PYTHONDONTWRITEBYTECODE: "", PYTHONPYCACHEPREFIX: join(tmpdir(), "skiff-wpt") },
    stdio: ["ignore", "ignore", "pipe"],
    detached: true, // a process group, since it starts a process for each port
  });
  let log = "";
  server.stderr.on("data", (bytes) => (log = (log + bytes).slice(-2000)));
  server.on("error", (error) => (log = error.message));
  process.on("exit", () => {
    if (server.pid && server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    rmSync(scratch, { recursive: true });
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

  while (server.pid && server.exitCode === null) {
    if (await fetch(urlOf("common/blank.html")).catch(() => null)) return;
    await sleep(300);
  }
  throw new Error(`wpt serve did not start: ${log}`);
}
