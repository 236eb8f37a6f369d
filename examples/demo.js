// `./dev demo`: serves the shop on loopback, reads it with `skiff fetch`, and runs a script against it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

import { plainEnvironment, root, skiffPath } from "../scripts/project.js";
import { files, listen } from "../scripts/static_server.js";

const shop = await listen(files({ "/": join(import.meta.dirname, "shop") }));

/** @param {string} introduction @param {string[]} args */
async function show(introduction, args) {
  console.log(`${introduction}\n\n$ skiff ${args.join(" ")}\n`);
  const env = { ...plainEnvironment, LP_SHOP: `${shop.origin}/` };
  const [code] = await once(spawn(skiffPath, args, { stdio: "inherit", env, cwd: root }), "exit");
  process.exitCode ||= code ?? 1;
}

await show("The shop's HTML holds no products; its script fetches them.", ["fetch", `${shop.origin}/`]);
await show("\nA script clicks through the shop at $LP_SHOP.", ["run", "examples/scripts/sold_out.js"]);
shop.close();
