// The folder that every package carries. It holds no links, which wheels and npm tarballs cannot keep.
import { execFileSync } from "node:child_process";
import { chmodSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, normalize } from "node:path";

import { buildFolder, root } from "../project.js";
import { writeLicences } from "./licences.js";
import { relocate } from "./relocate.js";

const toolchain = `${process.env.SKIFF_ENV}`;
const programs = ["skiff", "skiff-engine"].map((name) => join(buildFolder, "bin", name));
// The last choice of each generic family in the engine's font catalogue.
const fonts = ["DejaVuSans", ...["Regular", "Bold", "It", "BoldIt"].map((face) => `SourceCodePro-${face}`)];
// For the agent's line editor. Some terminals call themselves by another name than ncurses has for them.
const terminals = `alacritty dumb foot ghostty kitty linux putty rxvt rxvt-256color screen screen-256color
  screen.xterm-256color st-256color tmux tmux-256color vt100 vt220 wezterm xterm xterm-256color`.split(/\s+/);
const terminalAliases = { "xterm-ghostty": "ghostty", "xterm-kitty": "kitty" };
// These belong to the C library, and must be the machine's own.
const systemLibrary = /^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util))\.so\.\d+$/;

/** The libraries that the source opens by name, which no linker records. */
function librariesOpenedLater() {
  const sources = globSync(join(root, "src/**/*.{cpp,h}")).map((file) => readFileSync(file, "utf8"));
  return sources
    .flatMap((source) => [...source.matchAll(/["/](lib[\w-]+\.so\.\d+)"/g)])
    .map(([, name]) => join(toolchain, "lib", name));
}

/** All that `file` loads, directly or not, but the C library. @param {string} file */
function librariesOf(file) {
  const listing = execFileSync("ldd", [file], { encoding: "utf8", env: { PATH: process.env.PATH } });
  return [...listing.matchAll(/^\t(\S+) => (.*?)(?: \(0x\w+\))?$/gm)]
    .filter(([, name]) => !systemLibrary.test(basename(name)))
    .map(([, name, path]) => {
      if (!normalize(path).startsWith(toolchain)) throw new Error(`${name} is not in the toolchain: ${path}`);
      return normalize(path);
    });
}

/** Copies it without the toolchain's path. @param {string} source @param {string} target */
function addFile(source, target) {
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, relocate(readFileSync(source), toolchain));
}

/** @param {string} source @param {string} folder */
function addBinary(source, folder) {
  const target = join(folder, basename(source));
  mkdirSync(folder, { recursive: true });
  execFileSync("strip", ["--strip-unneeded", "-o", target, source]);
  addFile(target, target);
  chmodSync(target, 0o755);
}

/** @param {string} folder */
function addTerminals(folder) {
  /** @param {string} name */
  const entry = (name) => join("terminfo", name.charCodeAt(0).toString(16), name);
  for (const [name, original] of [...terminals.map((each) => [each, each]), ...Object.entries(terminalAliases)])
    addFile(join(toolchain, "share", entry(original)), join(folder, entry(name)));
}

/** @param {string} folder */
export function assembleRuntime(folder) {
  rmSync(folder, { recursive: true, force: true });
  const opened = [...new Set(librariesOpenedLater())];
  const libraries = [...new Set([...opened, ...[...programs, ...opened].flatMap(librariesOf)])];
  const fontFiles = fonts.map((name) => join(toolchain, "fonts", `${name}.ttf`));

  for (const program of programs) addBinary(program, join(folder, "bin"));
  for (const library of libraries) addBinary(library, join(folder, "lib"));
  for (const font of fontFiles) addFile(font, join(folder, "fonts", basename(font)));
  addFile(join(buildFolder, "bin/skiff-engine.snapshot"), join(folder, "bin/skiff-engine.snapshot"));
  for (const path of ["skills/skiff/SKILL.md", "LICENSE"]) addFile(join(root, path), join(folder, path));
  addTerminals(folder);
  writeLicences(join(folder, "licenses"), toolchain, [...libraries, ...fontFiles]);
}
