// `./dev package [KIND...]`: writes packages of the built program to build/dist.
import { execFileSync } from "node:child_process";
import { cpSync, globSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { machine } from "node:os";
import { basename, join, relative } from "node:path";

import { root } from "../project.js";
import { assembleRuntime } from "./runtime.js";

const { name, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const dist = join(root, "build/dist");
const runtimeFolder = join(root, "build/runtime");
const npmFolder = join(root, "build/npm");

/** @param {string} program @param {string[]} args @param {Record<string, string>} [variables] */
function run(program, args, variables = {}) {
  execFileSync(program, args, { cwd: root, env: { ...process.env, ...variables }, stdio: ["ignore", 2, 2] });
}

/**
 * Gzip, because every machine and `docker build` can unpack it.
 * @param {string} file @param {string} topFolder @param {string} from @param {string[]} paths
 */
function writeTar(file, topFolder, from, paths) {
  const target = join(dist, file);
  const entries = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mode=a+rX,u+w,go-w"];
  const place = [`--transform=s,^\\./\\?,${topFolder}/,`, "-C", from];
  run("tar", ["-I", "gzip -n", "-cf", `${target}.partial`, ...entries, ...place, ...paths]);
  renameSync(`${target}.partial`, target);
  return target;
}

/** What package.json exports. An install from git packs it from here. */
function fillNpmFolder() {
  rmSync(npmFolder, { recursive: true, force: true });
  cpSync(runtimeFolder, join(npmFolder, "runtime"), { recursive: true });
  for (const file of globSync(join(root, "clients/node/*.js"))) cpSync(file, join(npmFolder, basename(file)));
  run("tsc", ["-p", "clients/node/tsconfig.json", "--outDir", npmFolder]);
  return npmFolder;
}

/** Each gives the path of what it made. @type {Record<string, () => string>} */
const makers = {
  archive() {
    const stem = `skiff-${version}-linux-${machine()}`;
    return writeTar(`${stem}.tar.gz`, stem, runtimeFolder, ["."]);
  },
  wheel() {
    const build = ["-m", "hatchling", "build", "--target", "wheel", "--directory", dist];
    run(`${process.env.SKIFF_PACKAGE_PYTHON}`, build, { SKIFF_RUNTIME_IS_READY: "1" });
    return globSync(join(dist, `*-${version}-*.whl`))[0];
  },
  npm() {
    const paths = ["./package.json", "./README.md", "./LICENSE", `./${relative(root, fillNpmFolder())}`];
    return writeTar(`${name}-${version}.tgz`, "package", root, paths);
  },
  // These two are what pip and npm ask for when they install from git.
  runtime: () => runtimeFolder,
  "npm-folder": fillNpmFolder,
};

try {
  const kinds = process.argv.length > 2 ? process.argv.slice(2) : ["archive", "wheel", "npm"];
  const unknown = kinds.find((kind) => !Object.hasOwn(makers, kind));
  if (unknown) throw new Error(`unknown package '${unknown}'; try archive, wheel or npm`);
  if (process.env.SKIFF_SANITIZE) throw new Error("a sanitizer build has no sandbox, and cannot be packaged");
  mkdirSync(dist, { recursive: true });
  assembleRuntime(runtimeFolder);
  for (const kind of kinds) {
    const path = makers[kind]();
    const facts = statSync(path);
    console.log(relative(root, path) + (facts.isFile() ? ` (${Math.round(facts.size / 1e6)} MB)` : ""));
  }
} catch (error) {
  console.error(`dev: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
