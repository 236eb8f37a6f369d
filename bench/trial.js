// One browser's run of one workload, under bench/measure.cpp.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { plainEnvironment, root, skiffPath } from "../scripts/project.js";
import { listen } from "../scripts/static_server.js";
import { connectMcp } from "./rpc.js";

/** @typedef {{wallMs: number, cpuMs: number, peakKib: number}} Cost */

export const environment = { ...plainEnvironment, LIGHTPANDA_DISABLE_TELEMETRY: "true" };

export class Trial {
  #scratch = mkdtempSync(join(tmpdir(), "skiff-bench-"));
  #report = join(this.#scratch, "cost.json");
  /** @type {import("node:child_process").ChildProcessWithoutNullStreams | undefined} */
  #process;
  /** @type {Promise<unknown> | undefined} */
  #ended;
  #stop = () => {};

  /** @param {import("./contenders.js").Contender} contender @param {"time" | "memory"} what */
  constructor(contender, what) {
    this.contender = contender;
    this.what = what;
  }

  /** @param {string[]} args @param {string} program */
  #start(args, program = this.contender.program) {
    const started = spawn(join(root, "build/bench/measure"), [this.what, this.#report, program, ...args], { env: environment, timeout: 900_000 });
    started.stderr.resume();
    this.#ended = once(started, "exit");
    return (this.#process = started);
  }

  /** What the browser prints for one page. @param {string} url */
  fetch(url) {
    return text(this.#start(this.contender.fetch(url, this.#scratch)).stdout);
  }

  /** Gives the function that calls a tool. */
  mcp() {
    const { mcp } = this.contender;
    const server = mcp ? this.#start(mcp) : this.#start(["mcp", "--engine", "chromium"], skiffPath);
    this.#stop = () => void server.stdin.end();
    return connectMcp(server);
  }

  /** Gives the address of the browser's socket. */
  async cdp() {
    const { port, close } = await listen(() => {});
    close();
    const server = this.#start(this.contender.cdp(port, this.#scratch));
    this.#stop = () => void server.kill();
    for (; server.exitCode === null; await sleep(5)) {
      const version = await fetch(`http://127.0.0.1:${port}/json/version`).then((answer) => answer.json(), () => null);
      if (version) return /** @type {{webSocketDebuggerUrl: string}} */ (version).webSocketDebuggerUrl;
    }
    throw new Error("it did not start");
  }

  /** Ends the browser, and gives what it and its descendants have cost from their start. @returns {Promise<Cost>} */
  async finish() {
    try {
      this.#stop();
      await this.#ended;
      return JSON.parse(readFileSync(this.#report, "utf8"));
    } finally {
      this.#process?.kill("SIGKILL");
      rmSync(this.#scratch, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}
