// Running the built program, and deciding what must be skipped.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import {
  chromiumPath,
  isLoopbackOnly,
  plainEnvironment,
  sharedFolder,
  skiffPath,
} from "../../scripts/project.js";

/** Each is node:test's `skip` option: false, or the reason. */
export const skipWithoutChromium = !chromiumPath && "chromium is not on PATH";
export const skipWithoutShared = !existsSync(join(sharedFolder, "data")) && "../shared is absent";
export const skipUnlessLoopbackOnly = !isLoopbackOnly && "no loopback-only network namespace";

/** `for (const { engine, skip } of engines)`. SKIFF_TEST_ENGINE picks one. */
export const engines = [
  { engine: "light", skip: false },
  { engine: "chromium", skip: skipWithoutChromium },
].filter(({ engine }) => engine === (process.env.SKIFF_TEST_ENGINE || engine));

/** Starts skiff, which is killed if it outlives `timeout`. */
export function spawnSkiff(args, { env = {}, cwd, timeout = 60_000 } = {}) {
  return spawn(skiffPath, args, {
    env: { ...plainEnvironment, ...env },
    cwd,
    timeout,
    killSignal: "SIGKILL",
  });
}

/** Runs skiff to its end. */
export async function runSkiff(args, { input = "", ...options } = {}) {
  const child = spawnSkiff(args, options);
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, signal, stdout, stderr };
}
