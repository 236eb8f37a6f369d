// `skiff mcp` on stdio, through the official SDK's client.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { plainEnvironment, skiffPath } from "../../scripts/project.js";

/** `prefix` is a command that runs its further arguments, as `nice` does. */
export async function startMcp({ engine = "light", args = [], env = {}, cwd, prefix = [] } = {}) {
  const [command, ...words] = [...prefix, skiffPath, "mcp", "--engine", engine, ...args];
  const transport = new StdioClientTransport({
    command,
    args: words,
    env: { ...plainEnvironment, ...env },
    cwd,
    stderr: "pipe",
  });
  let log = "";
  transport.stderr.on("data", (bytes) => (log += bytes));
  const client = new Client({ name: "skiff-tests", version: "1" });
  await client.connect(transport).catch((cause) => {
    throw new Error(`skiff mcp did not start: ${log}`, { cause });
  });

  const engineNotices = [];

  /** The tool's result, with its text parts joined as `text`. */
  async function call(name, toolArguments = {}) {
    const result = await client.callTool({ name, arguments: toolArguments });
    const parts = result.content.filter((part) => part.type === "text");
    const text = parts.map((part) => part.text).join("\n");
    engineNotices.push(...(text.match(/^This page needs .*/gm) ?? []));
    return { ...result, text };
  }

  /** The text of a call that must succeed. */
  async function text(name, toolArguments) {
    const result = await call(name, toolArguments);
    if (result.isError) throw new Error(`${name} failed: ${result.text}`);
    return result.text;
  }

  return { client, pid: transport.pid, call, text, engineNotices, log: () => log, close: () => client.close() };
}
