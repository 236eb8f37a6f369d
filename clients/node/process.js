// Starting and stopping `skiff`.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { ScriptError, ScriptOutput, SkiffError } from "./results.js";

/** @typedef {string | number | boolean | (string | number)[] | null | undefined} FlagValue */
/**
 * The command's flags: `obeyRobots: true` is `--obey-robots`. `env` adds variables, such as `LP_*` secrets.
 * @typedef {{ env?: Record<string, string>, [flag: string]: FlagValue | Record<string, string> }} Options
 */

// Skiff takes up to 20 seconds to save cookies and storage.
const stopTime = 25_000;

/** The program that $SKIFF_BINARY names, or else the one in this package, or else the one on PATH. */
export function findBinary() {
  const chosen = process.env.SKIFF_BINARY;
  const bundled = fileURLToPath(new URL("runtime/bin/skiff", import.meta.url));
  if (!chosen && existsSync(bundled)) return bundled;
  const name = chosen || "skiff";
  const folders = name.includes("/") ? ["."] : (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const found = folders.map((folder) => resolve(folder, name)).find(existsSync);
  if (found) return found;
  throw new SkiffError(
    chosen
      ? `SKIFF_BINARY is ${chosen}, which is not a program`
      : "skiff is not on PATH; install it, or name it in SKIFF_BINARY",
  );
}

/** @param {Record<string, unknown>} flags */
function toArguments(flags) {
  return Object.entries(flags).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (value === true) return [flag];
    return value === false || value == null ? [] : [value].flat().map((item) => `${flag}=${item}`);
  });
}

/** A `skiff` that ends with this process, however that ends. @param {string[]} command @param {Options} options */
function spawnSkiff(command, { env, ...flags }) {
  const child = spawn(findBinary(), [...command, ...toArguments({ ...flags, exitWith: process.pid })], {
    env: { ...process.env, ...env },
    // Ctrl-C is for the caller, who may have more to do first.
    detached: true,
  });
  /** Why it failed, or nothing. @type {Promise<string>} */
  const ended = new Promise((settle) => {
    child.on("error", (error) => settle(`cannot start skiff: ${error.message}`));
    child.on("close", (code, signal) => settle(code === 0 ? "" : `skiff ended with ${signal ?? `status ${code}`}`));
  });
  child.stdin.on("error", () => {});

  async function stop() {
    const timer = setTimeout(() => child.kill("SIGKILL"), stopTime);
    child.kill();
    await ended;
    clearTimeout(timer);
  }
  return { child, ended, stop };
}

/**
 * Listens on a free port, under a token that keeps the machine's other users out.
 * @param {string} command @param {Options} options
 * @returns {Promise<{ address: string, token: string, stop: () => Promise<void> }>}
 */
export function startServer(command, { token: chosen, env, ...flags }) {
  const token = String(chosen || randomBytes(16).toString("hex"));
  const { child, ended, stop } = spawnSkiff([command], { port: 0, ...flags, env: { ...env, SKIFF_TOKEN: token } });
  child.stdin.end();
  child.stdout.destroy();
  return new Promise((succeed, fail) => {
    let log = "";
    let isListening = false;
    createInterface(child.stderr).on("line", (line) => {
      const address = !isListening && / server listening on (\S+)/.exec(line)?.[1];
      if (address) {
        isListening = true;
        // A program that is done may end without closing it.
        child.unref();
        /** @type {import("node:net").Socket} */ (child.stderr).unref();
        succeed({ address, token, stop });
      } else {
        log += `${line}\n`;
      }
      if (!isListening || !log) return;
      process.stderr.write(log);
      log = "";
    });
    ended.then((reason) => fail(new SkiffError(log.trim() || reason || "skiff ended as it started")));
  });
}

/**
 * Runs the text of a PandaScript, in a Skiff of its own.
 * @param {string} source @param {Options} [options] @param {{ signal?: AbortSignal }} [control]
 */
export async function runScript(source, options = {}, { signal } = {}) {
  signal?.throwIfAborted();
  if (typeof source !== "string") throw new TypeError("a script's source must be a string");
  const { child, ended, stop } = spawnSkiff(["run", "-"], options);
  signal?.addEventListener("abort", stop);
  child.stdin.end(source);
  const [stdout, stderr, failure] = await Promise.all([text(child.stdout), text(child.stderr), ended]);
  signal?.removeEventListener("abort", stop);
  signal?.throwIfAborted();
  if (failure) throw new ScriptError(stderr.trim() || failure, stdout);
  return new ScriptOutput(stdout, stderr);
}
