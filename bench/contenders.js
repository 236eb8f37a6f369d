// How each browser is asked for a page's text, in the cheapest way that it offers.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { chromiumPath, skiffPath } from "../scripts/project.js";
import { connectMcp, Rpc } from "./rpc.js";

/**
 * @typedef {import("node:child_process").ChildProcessWithoutNullStreams} Process
 * @typedef {object} Contender
 * @property {string} name
 * @property {string} program
 * @property {string[]} versionArguments
 * @property {(url: string, scratch: string) => string[]} fetchArguments
 * @property {(scratch: string) => string[]} serveArguments
 * @property {(browser: Process, urls: string[]) => Promise<string[]>} readPages also ends the browser
 */

const waitForProducts = `new Promise((resolve) => {
  const check = () => (document.querySelector(".product") ? resolve(true) : setTimeout(check, 1));
  check();
})`;

/** @type {Contender["readPages"]} */
async function readThroughMcp(browser, urls) {
  const tool = await connectMcp(browser);
  const texts = [];
  for (const url of urls) {
    await tool("goto", { url });
    await tool("evaluate", { script: waitForProducts });
    texts.push(await tool("markdown"));
  }
  browser.stdin.end();
  return texts;
}

/** @type {Contender["readPages"]} */
async function readThroughCdp(browser, urls) {
  const [commands, replies] = /** @type {any[]} */ (browser.stdio.slice(3));
  const rpc = new Rpc(replies, commands, "\0");
  const { targetId } = await rpc.call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await rpc.call("Target.attachToTarget", { targetId, flatten: true });
  await rpc.call("Page.enable", {}, { sessionId });
  const expression = `${waitForProducts}.then(() => document.body.innerText)`;
  const texts = [];
  for (const url of urls) {
    await Promise.all([rpc.next("Page.loadEventFired"), rpc.call("Page.navigate", { url }, { sessionId })]);
    texts.push(
      (await rpc.call("Runtime.evaluate", { expression, awaitPromise: true }, { sessionId })).result.value,
    );
  }
  await rpc.call("Browser.close").catch(() => {});
  return texts;
}

/** @param {string} scratch */
function chromiumFlags(scratch) {
  const quiet = [
    "gpu",
    "quic",
    "background-networking",
    "component-update",
    "sync",
    "extensions",
    "breakpad",
  ];
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return [
    "--headless",
    "--no-first-run",
    `--user-data-dir=${scratch}`,
    ...quiet.map((name) => `--disable-${name}`),
    ...asRoot,
  ];
}

/** @type {Contender[]} */
export const contenders = [
  {
    name: "Skiff",
    program: skiffPath,
    versionArguments: ["version"],
    fetchArguments: (url) => ["fetch", url],
    serveArguments: () => ["mcp"],
    readPages: readThroughMcp,
  },
  {
    name: "Lightpanda",
    program: join(process.env.SKIFF_CACHE ?? "", "lightpanda/lightpanda/lightpanda"),
    versionArguments: ["version"],
    // Its default, `load`, comes before the data, and its `networkidle` idles for half a second.
    fetchArguments: (url) => ["fetch", "--dump", "markdown", "--wait-until", "done", url],
    serveArguments: () => ["mcp"],
    readPages: readThroughMcp,
  },
  {
    name: "Chromium",
    program: chromiumPath ?? "chromium",
    versionArguments: ["--version"],
    fetchArguments: (url, scratch) => [
      ...chromiumFlags(scratch),
      "--virtual-time-budget=500",
      "--dump-dom",
      url,
    ],
    serveArguments: (scratch) => [
      ...chromiumFlags(scratch),
      "--remote-debugging-pipe",
      "--no-startup-window",
    ],
    readPages: readThroughCdp,
  },
];

/** Undefined if the program does not run. @param {Contender} contender @param {NodeJS.ProcessEnv} env */
export function versionOf({ program, versionArguments }, env) {
  const { status, stdout } = spawnSync(program, versionArguments, { encoding: "utf8", env });
  return status === 0 ? /\d+(\.\d+)+/.exec(stdout)?.[0] : undefined;
}
