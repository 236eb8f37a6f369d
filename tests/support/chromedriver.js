// Chromium behind its own WebDriver server, as the reference for Skiff's.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { plainEnvironment } from "../../scripts/project.js";

export const skipWithoutChromedriver = spawnSync("chromedriver", ["--version"]).error ? "chromedriver is not on PATH" : false;

export async function startChromedriver() {
  const scratch = mkdtempSync(join(tmpdir(), "skiff-test-"));
  // In a process group of its own, so that the browsers that it starts end with it.
  const child = spawn("chromedriver", ["--port=0"], { env: { ...plainEnvironment, TMPDIR: scratch }, stdio: ["ignore", "pipe", "ignore"], detached: true });
  let log = "";
  const port = await new Promise((resolve) =>
    child.stdout.on("data", (bytes) => {
      const found = (log += bytes).match(/started successfully on port (\d+)/);
      if (found) resolve(Number(found[1]));
    }),
  );
  async function close() {
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
  return { port, origin: `http://127.0.0.1:${port}`, wsUrl: "", log: () => log, close };
}
