// `./dev bench soak [LOADS [NAVIGATIONS]]`: whether a server that runs for long answers every call and leaks
// nothing. docs/limits.md has the method.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { plainEnvironment, skiffPath } from "../scripts/project.js";
import { printTable } from "./report.js";
import { descendantsOf, processFile } from "./rpc.js";
import { runaways, startSite } from "./soak_site.js";

const [loads = 20_000, navigations = 2_000] = process.argv.slice(2).map(Number);
const stretch = 1000;
const answerLimit = 120_000;
if (![loads, navigations].every((count) => count >= 0 && count % stretch === 0)) {
  console.error(`soak: the counts must be multiples of ${stretch}`);
  process.exit(1);
}

/** @param {number} pid */
const residentMib = (pid) => Number(/^VmRSS:\s+(\d+)/m.exec(processFile(pid, "status"))?.[1] ?? 0) / 1024;

/** `skiff mcp` over HTTP, with a folder of its own as its home, working and temporary folder. */
async function startServer() {
  const folder = mkdtempSync(join(tmpdir(), "skiff-soak-"));
  const env = { ...plainEnvironment, HOME: folder, TMPDIR: folder, XDG_STATE_HOME: folder };
  const child = spawn(skiffPath, ["mcp", "--port", "0", "--v8-max-heap-mb", "128"], { env, cwd: folder });
  const url = String(await once(child.stderr, "data")).match(/http:\S+/)?.[0] ?? "";
  child.stderr.resume();
  process.on("exit", () => child.kill());
  const pid = child.pid ?? 0;
  const agent = new Agent({ keepAlive: true });
  const counts = { calls: 0, unanswered: 0 };

  /** @param {string} session @param {string} method @param {string} body */
  async function send(session, method, body = "") {
    const options = { method, agent, headers: { "mcp-session-id": session }, signal: AbortSignal.timeout(answerLimit) };
    return text((await once(request(url, options).end(body), "response"))[0]);
  }

  return {
    pid,
    counts,
    /** An error is an answer too. @param {string} session @param {string} name @returns {Promise<string>} */
    async call(session, name, toolArguments = {}) {
      counts.calls += 1;
      const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: toolArguments } };
      try {
        return JSON.parse(await send(session, "POST", JSON.stringify(message))).result.content[0].text ?? "";
      } catch (error) {
        counts.unanswered += 1;
        return String(error);
      }
    },
    /** @param {string} session */
    endSession: (session) => send(session, "DELETE"),
    /** What it holds once no client is connected and that has stopped changing. */
    async holdings() {
      agent.destroy();
      for (let previous = ""; ; await sleep(1000)) {
        const family = descendantsOf(pid);
        const descriptors = [pid, ...family].flatMap((each) => globSync("fd/*", { cwd: `/proc/${each}` })).length;
        const held = [family.length, descriptors, readdirSync(folder, { recursive: true }).length];
        if (held.join() === previous) return held;
        previous = held.join();
      }
    },
    /** Gives how many processes and files outlast it. */
    async stop() {
      const family = descendantsOf(pid);
      child.kill("SIGTERM");
      await once(child, "exit");
      const left = family.filter((each) => existsSync(`/proc/${each}`)).length + readdirSync(folder).length;
      rmSync(folder, { recursive: true });
      return left;
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** Loads a page and uses it. False if it reads wrongly. @param {Server} server @param {string} session @param {string} url */
async function visit(server, session, url, number = 0) {
  await server.call(session, "goto", { url: `${url}/part/${number}`, timeout: 60_000 });
  await server.call(session, "waitForSelector", { selector: "li", timeout: 60_000 });
  if (number % 10 === 0) await server.call(session, "click", { selector: "button" });
  const page = await server.call(session, number % 2 ? "markdown" : "tree");
  const isRight = [`Part ${number}`, "Size 39", number % 10 ? "Order" : "Order done"].every((part) => page.includes(part));
  if (!isRight) console.error(`load ${number} read ${JSON.stringify(page.slice(0, 200))}: ${await server.call(session, "pageStatus")}`);
  return isRight;
}

/** @param {Server} server @param {string} session @param {string} url */
async function visitRunaway(server, session, url) {
  await server.call(session, "goto", { url, timeout: 1000 });
  await server.call(session, "consoleLogs");
  const tabs = await server.call(session, "tabs", { action: "list" });
  for (let open = tabs.trim().split("\n").length; open > 1; open--) await server.call(session, "tabs", { action: "close" });
}

/** Connections that a site has closed are noticed at the next request. @param {Server} server @param {string} closedSite */
async function holdingsAfter(server, closedSite) {
  const session = `after-${server.counts.calls}`;
  await server.call(session, "goto", { url: closedSite });
  await server.endSession(session);
  return server.holdings();
}

/** @param {string} name @param {number} tabs @param {number} total */
async function soak(name, tabs, total) {
  const server = await startServer();
  const [site, wild] = [await startSite(), await startSite()];
  const origins = [site.origin, `http://localhost:${site.port}`];
  const sessions = Array.from({ length: tabs }, (_, index) => `first-${index}`);
  let [started, wrong] = [0, 0];

  /** @param {number} tab @param {number} end */
  async function browse(tab, end) {
    while (started < end) {
      const number = ++started;
      if (tabs > 1 && number % 100 === 50) {
        await visitRunaway(server, sessions[tab], `${wild.origin}/runaway/${runaways[Math.floor(number / 100) % runaways.length]}`);
        continue;
      }
      if (tabs > 1 && number % 37 === 0) await server.call(sessions[tab], "tabs", { action: "close" });
      if (tabs > 1 && number % 201 === 0) await server.endSession(sessions.splice(tab, 1, `session-${number}`)[0]);
      if (!(await visit(server, sessions[tab], origins[Number(tabs > 1 && number % 7 === 0)], number))) wrong += 1;
    }
  }

  // The first load starts what then stays: the zygote, and the network's own descriptors.
  const warmUp = await startSite();
  await visit(server, "warm-up", warmUp.origin);
  await server.endSession("warm-up");
  warmUp.close();
  const before = await holdingsAfter(server, warmUp.origin);

  const start = performance.now();
  const [host, engine] = /** @type {number[][]} */ ([[], []]);
  for (let end = stretch; end <= total; end += stretch) {
    await Promise.all(sessions.map((_, tab) => browse(tab, end)));
    host.push(residentMib(server.pid));
    engine.push(Math.max(...descendantsOf(server.pid).map(residentMib)));
    console.error(`${name}: ${end} loads, host ${host.at(-1)?.toFixed(1)} MiB, largest tab ${engine.at(-1)?.toFixed(1)} MiB`);
  }
  const seconds = (performance.now() - start) / 1000;
  for (const session of sessions) await server.endSession(session);
  for (const each of [site, wild]) each.close();
  const leaked = (await holdingsAfter(server, site.origin)).map((count, index) => count - before[index]);
  const left = await server.stop();

  const last = host[host.length - 1];
  const { calls, unanswered } = server.counts;
  if (last > 1.1 * host[0] || [unanswered, wrong, left, ...leaked].some((count) => count > 0)) process.exitCode = 1;
  const memory = [host[0], last, Math.max(...host), engine[0], engine[engine.length - 1]].map((mib) => mib.toFixed(1));
  return [name, total, seconds.toFixed(0), calls, unanswered, wrong, ...memory, leaked.join(", "), left];
}

const columns = [
  ["", "Loads", "Seconds", "Calls", "Unanswered", "Pages read wrongly", "Host MiB at load 1,000", "At the end", "Highest",
    "Largest tab's MiB at load 1,000", "At the end", "Leaked processes, descriptors, files", "Left after exit"],
  ...(loads ? [await soak("25 tabs", 25, loads)] : []),
  ...(navigations ? [await soak("One tab", 1, navigations)] : []),
];
printTable(columns[0].map((_, row) => columns.map((column) => column[row])));
console.log(process.exitCode ? "FAIL" : "ok");
