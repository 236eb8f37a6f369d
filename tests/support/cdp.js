// One page over raw CDP, for what no tool reaches.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

import { Rpc } from "../../bench/rpc.js";
import { buildFolder, plainEnvironment } from "../../scripts/project.js";

export async function startCdp(engine, prefix = []) {
  const [command, ...words] = [...prefix, join(buildFolder, "bin/cdp_pipe"), engine];
  const child = spawn(command, words, { env: plainEnvironment, stdio: ["pipe", "pipe", "ignore"] });
  const rpc = new Rpc(child.stdout, child.stdin, "\n");
  const { targetId } = await rpc.call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await rpc.call("Target.attachToTarget", { targetId, flatten: true });
  const call = (method, params) => rpc.call(method, params, { sessionId });
  await call("Page.enable");

  async function evaluate(expression) {
    const { result, exceptionDetails } = await call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  return {
    call,
    evaluate,
    /** Resolves with the next such event's parameters. */
    next: (event) => rpc.next(event),
    open: (url) => Promise.all([rpc.next("Page.loadEventFired"), call("Page.navigate", { url })]),
    close: () => (child.stdin.end(), once(child, "close")),
  };
}
