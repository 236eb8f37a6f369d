// Finds the testharness tests of a checkout, by WPT's file name conventions.
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const notTests = /(^|\/)(resources|support|tools)\/|crash|-manual\.|\.(serviceworker|sharedworker)\./;
/** Each takes longer than all the rest. They run only when they are named. */
const slowFolders = ["encoding/legacy-mb-"];

/** @type {(source: string, key: string) => string[]} */
const metadata = (source, key) =>
  [...source.matchAll(new RegExp(`^// *META: *${key}=(.*)$`, "gm"))].map((match) => match[1].trim());

/** @type {(path: string, source: string) => string[]} */
function pagesOfScript(path, source) {
  const stem = path.slice(0, -".js".length);
  if (!stem.endsWith(".any")) return [`${stem}.html`];
  const globals = metadata(source, "global").flatMap((list) => list.split(/\s*,\s*/));
  const has = (/** @type {string[]} */ ...names) =>
    !globals.length || ["default", ...names].some((name) => globals.includes(name));
  return [
    ...(has("window") ? [`${stem}.html`] : []),
    ...(has("worker", "dedicatedworker") ? [`${stem}.worker.html`] : []),
  ];
}

/** @type {(checkout: string, path: string) => string[]} */
function testsOfFile(checkout, path) {
  const isScript = /\.(any|window|worker)\.js$/.test(path);
  if (notTests.test(path) || !(isScript || /\.(html?|xhtml|xht|svg|xml)$/.test(path))) return [];
  const source = readFileSync(join(checkout, path), "utf8");
  if (!isScript && !source.includes("/resources/testharnessreport.js")) return [];
  const variants = isScript
    ? metadata(source, "variant")
    : [...source.matchAll(/<meta\s+name=["']?variant["']?\s+content=(["'])(.*?)\1/g)].map((match) => match[2]);
  const pages = isScript ? pagesOfScript(path, source) : [path];
  return pages.flatMap((page) => (variants.length ? variants : [""]).map((variant) => page + variant));
}

/**
 * @param {string} checkout
 * @param {string} path of a directory or a file, from the checkout's root
 * @returns {string[]} URL paths, one for each global and variant
 */
export function findTests(checkout, path) {
  if (!existsSync(join(checkout, path))) throw new Error(`${checkout} has no ${path}`);
  if (!statSync(join(checkout, path)).isDirectory()) return testsOfFile(checkout, path);
  return readdirSync(join(checkout, path), { recursive: true, encoding: "utf8" })
    .map((name) => join(path, name))
    .filter((file) => slowFolders.every((slow) => path.startsWith(slow) || !file.startsWith(slow)))
    .sort()
    .flatMap((file) => testsOfFile(checkout, file));
}
