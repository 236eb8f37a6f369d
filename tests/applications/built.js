// The applications that prepare.sh installs and builds from sources/.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { plainEnvironment } from "../../scripts/project.js";
import { files, listen } from "../../scripts/static_server.js";

const folder = process.env.SKIFF_APPLICATIONS;

/** Runs a server, and resolves once what it prints matches `ready`, whose first group is its port. */
async function startProgram(program, args, ready, env) {
  const child = spawn(join(folder, program), args, { cwd: folder, env: { ...plainEnvironment, ...env } });
  const ended = once(child, "close");
  let log = "";
  const port = await new Promise((resolve, reject) => {
    for (const output of [child.stdout, child.stderr])
      output.on("data", (bytes) => ready.test((log += bytes)) && resolve(ready.exec(log)[1]));
    ended.then(() => reject(new Error(`${program} ended:\n${log}`)), reject);
  });
  const origin = `http://127.0.0.1:${port}`;
  // Some print their address before they listen.
  while (child.exitCode === null && !(await fetch(origin).catch(() => null))) await sleep(100);
  return { origin, close: () => (child.kill("SIGKILL"), ended) };
}

const packingList = (name) => ({
  name,
  start() {
    const serveFile = files({ "/": join(folder, name.toLowerCase(), "dist") });
    const items = JSON.stringify(["Map", "Torch"].map((name) => ({ name, packed: false })));
    return listen((request, response, url) =>
      url.pathname === "/items.json"
        ? response.setHeader("content-type", "application/json").end(items)
        : serveFile(request, response, url),
    );
  },
  async flow(user) {
    await user.reads("main", "2 of 2 left");
    await user.fill("form input", "Rope");
    await user.press("form input", "Enter");
    await user.reads("main", "3 of 3 left");
    await user.click("li label");
    await user.choose("select", "left");
    await user.reads("main", "2 of 3 left", { gone: "Map" });
    await user.click("li button");
    await user.reads("main", "1 of 2 left", { gone: "Torch" });
    await user.click("a");
    await user.reads("main", "Pack light");
    await user.history("back");
    await user.reads("main", "Rope");
    await user.seesNoErrors();
    await user.history("reload");
    await user.reads("main", "1 of 2 left");
  },
});

const next = {
  name: "Next.js",
  start: () =>
    startProgram("node_modules/.bin/next", ["start", "next", "-H", "127.0.0.1", "-p", "0"], /127\.0\.0\.1:(\d+)[^]*Ready/, {
      NEXT_TELEMETRY_DISABLED: "1",
    }),
  async flow(user) {
    await user.reads("#bags", "0 bags");
    await user.reads("main", "Packed: nothing");
    await user.click("#bags");
    await user.fill("[name=item]", "Rope");
    await user.press("[name=item]", "Enter");
    await user.reads("main", "Packed: Rope");
    await user.click("a");
    await user.reads("main", "Pack light");
    await user.history("back");
    await user.reads("main", "Packed: Rope");
    // The count would be lost if any of those steps had loaded a new document.
    await user.reads("#bags", "1 bags");
  },
};

const mkdocs = {
  name: "MkDocs Material",
  start: () => listen(files({ "/": join(folder, "mkdocs/dist") })),
  async flow(user) {
    await user.click(".tabbed-labels label:last-of-type");
    await user.click("summary");
    await user.reads("article", "white lights", { gone: "green buoys" });
    await user.click("[name=query]");
    await user.fill("[name=query]", "sandban");
    await user.press("[name=query]", "k");
    await user.reads(".md-search-result", "dries at low water");
    await user.click(".md-search-result__link");
    await user.reads("article.md-content__inner", "anchor east");
  },
};

const jupyter = {
  name: "JupyterLab",
  async start() {
    const home = mkdtempSync(join(tmpdir(), "skiff-jupyter-"));
    mkdirSync(join(home, "files/logs"), { recursive: true });
    writeFileSync(join(home, "files/soundings.txt"), "Four metres at the north berth\n");
    writeFileSync(join(home, "files/logs/monday.txt"), "Calm\n");
    const flags = [
      ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=harbour"],
      `--ServerApp.root_dir=${home}/files`,
      // These three would otherwise ask the internet.
      "--LabApp.extension_manager=readonly",
      "--LabApp.news_url=None",
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ];
    const server = await startProgram("python/bin/jupyter-lab", flags, /127\.0\.0\.1:(\d+)\/lab/, { HOME: home });
    return { ...server, close: () => server.close().then(() => rmSync(home, { recursive: true })) };
  },
  path: "/lab?token=harbour",
  async flow(user) {
    await user.until("document.querySelector('.jp-DirListing-item') && !document.querySelector('#jupyterlab-splash')");
    await user.reads(".jp-DirListing-item[data-isdir=false] .jp-DirListing-itemText", "soundings.txt");
    await user.click(".jp-DirListing-item[data-isdir=false]");
    await user.press(null, "Enter");
    await user.reads(".cm-content", "Four metres");
    await user.click(".jp-DirListing-item[data-isdir=true]");
    await user.press(null, "Enter");
    await user.reads(".jp-DirListing-itemText", "monday.txt");
  },
};

export const built = [...["React", "Vue", "Svelte", "Angular"].map(packingList), next, mkdocs, jupyter].map(
  (application) => ({ ...application, skip: !folder && "run ./dev applications" }),
);
