// How each browser is started. Each is at its defaults, but for what a workload cannot run without.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { chromiumPath, skiffPath } from "../scripts/project.js";

/**
 * @typedef {object} Contender
 * @property {string} name
 * @property {string} program
 * @property {string[]} versionArguments
 * @property {(url: string, scratch: string) => string[]} fetch the arguments that print one page
 * @property {(port: number, scratch: string) => string[]} cdp those that serve CDP
 * @property {string[]} [mcp] those that serve MCP. Without them, Skiff's tools drive it.
 */

/** @param {string} scratch */
function chromiumFlags(scratch) {
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync", "extensions", "breakpad"];
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return ["--headless", "--no-first-run", `--user-data-dir=${scratch}`, ...quiet.map((name) => `--disable-${name}`), ...asRoot];
}

/** @type {Contender[]} */
export const contenders = [
  {
    name: "Skiff",
    program: skiffPath,
    versionArguments: ["version"],
    fetch: (url) => ["fetch", url],
    cdp: (port) => ["serve", "--port", String(port)],
    mcp: ["mcp"],
  },
  {
    name: "Lightpanda",
    program: join(process.env.SKIFF_CACHE ?? "", "lightpanda/lightpanda/lightpanda"),
    versionArguments: ["version"],
    // Its default, `load`, comes before the data, and its `networkidle` idles for half a second.
    fetch: (url) => ["fetch", "--dump", "markdown", "--wait-until", "done", url],
    // It has one page for each connection, and by default takes 16 of those.
    cdp: (port) => ["serve", "--port", String(port), "--cdp-max-connections", "32"],
    mcp: ["mcp"],
  },
  {
    name: "Chromium",
    program: chromiumPath ?? "chromium",
    versionArguments: ["--version"],
    fetch: (url, scratch) => [...chromiumFlags(scratch), "--virtual-time-budget=500", "--dump-dom", url],
    cdp: (port, scratch) => [...chromiumFlags(scratch), `--remote-debugging-port=${port}`, "--no-startup-window"],
  },
];

/** Undefined if the program does not run. @param {Contender} contender @param {NodeJS.ProcessEnv} env */
export function versionOf({ program, versionArguments }, env) {
  const { status, stdout } = spawnSync(program, versionArguments, { encoding: "utf8", env });
  return status === 0 ? /\d+(\.\d+)+/.exec(stdout)?.[0] : undefined;
}
