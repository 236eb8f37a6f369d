// Runs tests through `skiff mcp`.
import { join } from "node:path";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { plainEnvironment, skiffPath } from "../project.js";
import { urlOf } from "./server.js";

/**
 * @typedef {object} Result
 * @property {string[]} passed names of subtests
 * @property {[string, string][]} failed names and messages
 * @property {string | null} problem what went wrong with the page as a whole
 */

const chromium = join(import.meta.dirname, "chromium.sh");

/** @param {string} engine */
async function connect(engine) {
  const flags = ["--clock", "real", "--watchdog-ms", "20000", "--insecure-disable-tls-host-verification"];
  const transport = new StdioClientTransport({
    command: process.env.SKIFF_BINARY ?? skiffPath,
    args: ["mcp", "--engine", engine, ...flags, ...(engine === "light" ? ["--load-resources", "full"] : ["--chromium", chromium])],
    env: plainEnvironment,
    stderr: "ignore",
  });
  const client = new Client({ name: "skiff-wpt", version: "1" });
  await client.connect(transport);
  return client;
}

/** @type {(client: Client, name: string, input: Record<string, unknown>) => Promise<string>} */
async function call(client, name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 45_000 });
  const text = /** @type {{text: string}[]} */ (content).map((part) => part.text).join("\n");
  if (isError) throw new Error(text);
  return text;
}

/** @type {(client: Client, selector: string) => Promise<string>} */
async function detailsOf(client, selector) {
  const found = await call(client, "waitForSelector", { selector, timeout: 100 });
  return call(client, "nodeDetails", { backendNodeId: Number(/\d+/.exec(found)) });
}

/** @type {(client: Client, test: string) => Promise<Result>} */
async function runTest(client, test) {
  await call(client, "goto", { url: urlOf(test), timeout: 10_000 });
  /** @param {string} details */
  const next = (details) =>
    call(client, "evaluate", { script: `self.wpt_question ? Promise.race([wpt_results, wpt_question(${details})]) : wpt_results` });
  let text = await next("");
  while (text.startsWith("[data-wpt-asked]"))
    text = await next(await detailsOf(client, "[data-wpt-asked]").catch(() => "{}"));
  // The tool may add notes around the value.
  return JSON.parse(text.split("\n").find((line) => line.startsWith('{"passed"')) ?? text);
}

/**
 * @param {string} engine
 * @param {string[]} tests
 * @param {number} jobs how many browsers share them
 * @param {(test: string, result: Result) => void} report
 */
export async function runTests(engine, tests, jobs, report) {
  const queue = tests.values();
  async function work() {
    /** @type {Client | undefined} */
    let client;
    for (const test of queue) {
      client ??= await connect(engine);
      try {
        report(test, await runTest(client, test));
      } catch (error) {
        const problem = /** @type {Error} */ (error).message;
        report(test, { passed: [], failed: [], problem });
        if (problem.includes("wpt_results is not defined")) continue;
        await client.close(); // it may be stuck
        client = undefined;
      }
    }
    await client?.close();
  }
  await Promise.all(Array.from({ length: jobs }, work));
}
