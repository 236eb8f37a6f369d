// Writes docs/cdp-methods.md by asking a running `skiff serve` for every method of the protocol.
import { once } from "node:events";

import { definitionOf, domains, lp } from "./description.js";

/** How the engine words what it can never do, whatever the parameters. */
const refusal = /(is|are) not supported|^This engine cannot|while paused/;

/** @typedef {{ result?: any, error?: { code: number, message: string } }} Reply */

/**
 * The plainest value that passes the type check, which comes before the search for a method.
 * @param {import("./description.js").Type} written
 * @param {string} home
 * @returns {unknown}
 */
function sampleOf(written, home) {
  const { type, domain } = definitionOf(written, home);
  if (type.enum) return type.enum[0];
  if (type.type !== "object") return { array: [], boolean: false, integer: 0, number: 0 }[type.type ?? ""] ?? "";
  const required = (type.properties ?? []).filter(({ optional }) => !optional);
  return Object.fromEntries(required.map((each) => [each.name, sampleOf(each, domain)]));
}

/** A page of a browser of its own. @param {string} url */
async function openPage(url) {
  const socket = new WebSocket(new URL("/", url));
  await once(socket, "open");
  /** @type {Map<number, (reply: Reply) => void>} */
  const pending = new Map();
  socket.addEventListener("message", ({ data }) => {
    const reply = JSON.parse(data);
    pending.get(reply.id)?.(reply);
  });
  socket.addEventListener("close", () => pending.forEach((resolve) => resolve({})));
  /** @type {(method: string, params?: unknown, sessionId?: string) => Promise<Reply>} */
  const send = (method, params, sessionId) =>
    new Promise((resolve) => {
      pending.set(pending.size + 1, resolve);
      socket.send(JSON.stringify({ id: pending.size, method, params, sessionId }));
    });
  const [{ targetId }] = (await send("Target.getTargets")).result.targetInfos;
  const { sessionId } = (await send("Target.attachToTarget", { targetId, flatten: true })).result;
  return {
    /**
     * A method that is absent or refuses says so before the next one answers; others may take longer.
     * @type {(method: string, params: unknown) => Promise<Reply>}
     */
    ask: (method, params) => Promise.race([send(method, params, sessionId), send("Runtime.evaluate", { expression: "0" }, sessionId).then(() => ({}))]),
    close: () => socket.close(),
  };
}

/** @param {string} url @returns {Promise<string>} */
export async function supportTable(url) {
  let page = await openPage(url);
  const rows = [];
  for (const { domain, commands = [] } of [...domains, lp].sort((a, b) => a.domain.localeCompare(b.domain))) {
    /** @type {string[][]} */
    const [served, refused] = [[], []];
    for (const { name, parameters } of commands) {
      const { error } = await page.ask(`${domain}.${name}`, sampleOf({ type: "object", properties: parameters }, domain));
      if (error?.code === -32601) continue;
      (refusal.test(error?.message ?? "") ? refused : served).push(name);
      page.close();
      page = await openPage(url);
    }
    if (served.length + refused.length > 0) rows.push(`| ${domain} | ${served.sort().join(", ")} | ${refused.sort().join(", ")} |`);
  }
  page.close();
  return `# CDP methods

What the light engine answers; [protocols.md](protocols.md) has the limits. A refused method fails with the reason,
and any other with code -32601. \`SKIFF_UPDATE_DOCS=1 ./dev test cdp/server table\` writes this page.

| Domain | Served | Refused |
|---|---|---|
${rows.join("\n")}
`;
}
