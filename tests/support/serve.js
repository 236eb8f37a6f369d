// Browsers that drivers connect to: `skiff serve`, and Chromium itself as the reference.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromiumPath, plainEnvironment, skiffPath } from "../../scripts/project.js";

async function listening(child, announcement) {
  let log = "";
  const ended = once(child, "exit");
  const port = await new Promise((resolve, reject) => {
    child.stderr.on("data", (bytes) => {
      const found = (log += bytes).match(announcement);
      if (found) resolve(Number(found[1]));
    });
    ended.then(() => reject(new Error(`the browser did not start: ${log}`)));
  });
  const origin = `http://127.0.0.1:${port}`;
  const { webSocketDebuggerUrl } = await fetch(`${origin}/json/version`).then((answer) => answer.json(), () => ({})).catch(() => ({}));
  return { port, origin, wsUrl: webSocketDebuggerUrl, pid: child.pid, log: () => log, ended, close: () => (child.kill(), ended) };
}

/** Gives `{port, origin, wsUrl, pid, log(), ended, close()}`. */
export function startServe({ args = [], env = {} } = {}) {
  const child = spawn(skiffPath, ["serve", "--port", "0", ...args], { env: { ...plainEnvironment, ...env }, stdio: ["ignore", "ignore", "pipe"] });
  return listening(child, /listening on http:\/\/\S+:(\d+)\n/);
}

// Like the light engine it keeps a tab's frames in one process, and its scroll bars take no room.
const referenceFlags = `--remote-debugging-port=0 --no-sandbox --no-first-run --disable-gpu --hide-scrollbars
  --window-size=1920,1080 --disable-background-networking --disable-component-update --disable-sync --disable-extensions
  --disable-breakpad --metrics-recording-only --disable-field-trial-config --password-store=basic --disable-popup-blocking
  --disable-site-isolation-trials --disable-back-forward-cache --disable-smooth-scrolling --allow-pre-commit-input
  --disable-background-timer-throttling --disable-renderer-backgrounding --disable-backgrounding-occluded-windows
  --disable-features=Translate,OptimizationHints,MediaRouter,HttpsUpgrades,PaintHolding,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup`.split(/\s+/);

/** The same for Chromium, with nothing of Skiff's between. With a `display` it has a window. */
export async function startChromium({ display, isolatesSites = false } = {}) {
  const profile = mkdtempSync(join(tmpdir(), "skiff-test-"));
  const flags = [...referenceFlags.filter((flag) => !isolatesSites || flag !== "--disable-site-isolation-trials"), `--user-data-dir=${profile}`, ...(display ? [] : ["--headless"]), "about:blank"];
  const env = { ...plainEnvironment, TMPDIR: profile, ...(display && { DISPLAY: display }) };
  const browser = await listening(spawn(chromiumPath, flags, { env, stdio: ["ignore", "ignore", "pipe"] }), /listening on ws:\/\/\S+:(\d+)\//);
  return { ...browser, close: () => browser.close().then(() => rmSync(profile, { recursive: true, force: true, maxRetries: 10 })) };
}
