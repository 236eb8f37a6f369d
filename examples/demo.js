// `./dev demo`: serves the shop on loopback and reads it with `skiff fetch`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

import { plainEnvironment, skiffPath } from "../scripts/project.js";
import { files, listen } from "../scripts/static_server.js";

const shop = await listen(files({ "/": join(import.meta.dirname, "shop") }));
console.log(`The shop's HTML holds no products; its script fetches them.\n\n$ skiff fetch ${shop.origin}/\n`);
const skiff = spawn(skiffPath, ["fetch", `${shop.origin}/`], { stdio: "inherit", env: plainEnvironment });
const [code] = await once(skiff, "exit");
shop.close();
process.exitCode = code ?? 1;
