// The REPL on a real pseudo-terminal.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { startProvider } from "../../support/providers/mock.js";
import { eventually } from "../cli/helpers.js";
import { startSite } from "../scripts/site.js";
import { newUser } from "./helpers.js";

const site = await startSite();

function openTerminal(t, user, args) {
  const child = spawn("python3", [join(root, "tests/support/terminal.py"), skiffPath, "agent", ...args], {
    env: { ...plainEnvironment, TERM: "xterm", ...user.env },
    cwd: user.home,
  });
  t.after(() => child.stdin.end());
  const exit = once(child, "close").then(([code]) => code);
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  /** Presses keys, and gives what is drawn until it matches. */
  async function press(keys, pattern) {
    child.stdin.write(keys);
    await eventually(() => pattern.test(screen), pattern).catch(() => assert.match(screen, pattern));
    const drawn = screen;
    screen = "";
    return drawn;
  }
  return { press, exit };
}

test("editing, completion, history and JS mode", async (t) => {
  const user = newUser({ LP_SITE: site.origin });
  const { press, exit } = openTerminal(t, user, ["--no-llm"]);
  await press("", /no model.*skiff> $/s);
  await press("/got\t$LP_S\t/ waitU\tdomc\t\r", /Navigated.*skiff> $/s);
  await press("/waitFor\t\t", /waitForSelector {2}waitForScript {2}waitForState.*skiff> /s);
  await press("\x03", /\nskiff> $/);
  await press("/evaluate 'é'.length\x01\x1B[C\x05\x17\x17\x17\x15/evaluate '''\r", /\.\.\. $/);
  await press("'⛴é'.length'''\r", /\n2\r\nskiff> $/);
  await press("!", /js> $/);
  const echoed = await press("console.log('\\x1b[2J' + !0); 6 * 7\r", /\n42\r\njs> $/);
  assert.ok(echoed.includes("[log] \uFFFD[2Jtrue"), "a page's control codes are not passed on");
  await press("\x1B[A\r", /\n42\r\njs> $/);
  await press("\x1B", /skiff> $/);
  await press("\x04", /\n$/);
  assert.equal(await exit, 0);
  assert.match(user.read("state/skiff/history"), /^skiff history 1\n\/goto \$LP_SITE\/ waitUntil=domcontentloaded\n/);

  const again = openTerminal(t, user, ["--no-llm"]);
  await again.press("", /skiff> $/);
  await again.press("\x1B[A", /6 \* 7/);
});

test("Ctrl-C cancels a turn or a command, and the REPL goes on", async (t) => {
  const model = await startProvider(t, "llama_cpp", [{ stalls: true }, "Back again"]);
  const { press, exit } = openTerminal(t, newUser(), model.args);
  await press("", /skiff> $/);
  await press("First\r", /First\r\n/);
  await eventually(() => model.requests.length === 1, "the request");
  await press("\x03", /Cancelled\.\r\nskiff> $/);
  await press("Second\r", /Back again\r\nskiff> $/);
  assert.deepEqual(model.requests[1].messages.map(({ text }) => text), ["Second"]);
  await press(`/goto ${site.url("/stall")}\r`, /stall\r\n/);
  await eventually(() => site.requests.some(({ url }) => url === "/stall"), "the navigation");
  await press("\x03", /Cancelled\.\r\nskiff> $/);
  await press(`/goto ${site.url("/second")}\r`, /Navigated.*skiff> $/s);
  await press("/quit\r", /\n/);
  assert.equal(await exit, 0);
});

test("with several keys it asks for the provider, and cancelling that exits with 130", async (t) => {
  const user = newUser({ OPENAI_API_KEY: "unused", MISTRAL_API_KEY: "unused" });
  const question = /1\) openai, 2\) mistral\r\n\? $/;
  const choosing = openTerminal(t, user, []);
  await choosing.press("", question);
  await choosing.press("2\r", /mistral mistral-medium.*skiff> $/s);

  const cancelling = openTerminal(t, user, []);
  await cancelling.press("", question);
  await cancelling.press("\x03", /\n/);
  assert.equal(await cancelling.exit, 130);
});
