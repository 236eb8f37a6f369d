import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { runSkiff } from "../../support/skiff.js";

/** A folder that lasts as long as the calling file's tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "skiff-test-"));
  after(() => rmSync(folder, { recursive: true, maxRetries: 10 }));
  return folder;
}

/** The output of a run that must succeed. */
export async function output(args, options) {
  const { code, stdout, stderr } = await runSkiff(args, options);
  assert.equal(code, 0, stderr);
  return stdout;
}

/** Asserts exit code 1, no output, and one line of error that matches. */
export async function assertFails(args, pattern, options) {
  const { code, stdout, stderr } = await runSkiff(args, options);
  assert.match(stderr, /^skiff: [^\n]+\n$/, args.join(" "));
  assert.match(stderr, pattern);
  assert.deepEqual([code, stdout], [1, ""]);
}

/** Listens on a free loopback port until the calling file's tests end. */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  server.on("connection", (socket) => socket.unref());
  after(() => server.close());
  return server.address().port;
}

/** A loopback port that was ours a moment ago, and now refuses connections. */
export async function closedPort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A new self-signed certificate for localhost. */
export function makeCertificate(folder) {
  const [keyPath, path] = [join(folder, "key"), join(folder, "certificate.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost";
  execFileSync("openssl", [...request.split(" "), "-addext", "subjectAltName=DNS:localhost", "-keyout", keyPath, "-out", path], { stdio: "pipe" });
  return { path, key: readFileSync(keyPath), cert: readFileSync(path) };
}

function processFacts(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return { isAlive: state !== "Z", isRunning: state === "R", parent: Number(parent) };
  } catch {
    return { isAlive: false };
  }
}

export const isAlive = (pid) => processFacts(pid).isAlive;

export const isRunning = (pid) => processFacts(pid).isRunning;

export const childrenOf = (pid) =>
  readdirSync("/proc").map(Number).filter((other) => other && processFacts(other).parent === pid && isAlive(other));

export const descendantsOf = (pid) => childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);

export async function eventually(condition, what) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 1000, `never happened: ${what}`);
    await sleep(20);
  }
}
