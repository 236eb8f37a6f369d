import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { childrenOf, descendantsOf, eventually, isAlive } from "../cli/helpers.js";
import { server } from "./tour.js";

/** An address that never answers, and how often it has been asked. */
export function stalledPage() {
  const path = `/stall?${randomUUID()}`;
  return { url: server.url(path), asked: () => server.requests.filter((request) => request.url === path).length };
}

export const linesOf = (child) => createInterface(child.stdout)[Symbol.asyncIterator]();

/**
 * `startClient(url)` starts a program that serves, and waits for `url` both in a tool and in a script. It exits,
 * closing nothing, at the end of its input.
 */
export async function checkCleanup(startClient, ending) {
  const { url, asked } = stalledPage();
  const client = startClient(url);
  const exited = once(client, "exit");
  await eventually(() => asked() === 2, "both pages were requested");
  assert.equal(childrenOf(client.pid).length, 3);
  const started = descendantsOf(client.pid);
  assert.ok(started.length >= 7, "each that waits has a zygote and a tab");
  if (ending === "is killed") client.kill("SIGKILL");
  else client.stdin.end();
  await exited;
  await eventually(() => !started.some(isAlive), "every process ended");
}
