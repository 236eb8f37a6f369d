import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { runSkiff } from "../../support/skiff.js";
import { scratchFolder } from "../cli/helpers.js";

const scratch = scratchFolder();

/** A user with a home of their own, which is also where they work. */
export function newUser(variables = {}) {
  const home = mkdtempSync(join(scratch, "home-"));
  const env = { HOME: home, XDG_CONFIG_HOME: join(home, "config"), XDG_STATE_HOME: join(home, "state"), ...variables };
  const agent = (args, { model, input } = {}) =>
    runSkiff(["agent", ...(model?.args ?? []), ...args], { env: { ...env, ...model?.env }, cwd: home, input });
  return {
    home,
    env,
    agent,
    read: (path) => readFileSync(join(home, path), "utf8"),
    /** Types the lines into a REPL, which has no model unless it is given one. */
    type: (lines, { model, args = [] } = {}) =>
      agent([...(model ? [] : ["--no-llm"]), ...args], { model, input: `${lines.join("\n")}\n` }),
    run: (args, input) => runSkiff(["run", ...args], { env, cwd: home, input }),
  };
}

/** A tool's result without the marks around it. */
export const pageData = ({ text }) => /^<untrusted-page-data>\n(.*)\n<\/untrusted-page-data>$/s.exec(text)[1];
