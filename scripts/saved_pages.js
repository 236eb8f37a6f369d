// The saved pages of ../shared/data/real-pages, from Mozilla's Readability project, and how texts compare.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { isLoopbackOnly, sharedFolder } from "./project.js";
import { listen } from "./static_server.js";

const savedPagesFolder = join(sharedFolder, "data/real-pages");

/** Their folders' names; none when the data is absent. */
export const savedPages = (
  existsSync(savedPagesFolder) ? readdirSync(savedPagesFolder, { withFileTypes: true }) : []
)
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name)
  .sort();

/** Serves each page at /NAME. They link to live hosts, so this refuses unless none can be reached. */
export function serveSavedPages() {
  if (savedPages.length === 0) throw new Error(`${savedPagesFolder} is absent`);
  if (!isLoopbackOnly)
    throw new Error("saved pages load only in a loopback-only network namespace, which needs unshare and ip");
  return listen((request, response, { pathname }) => {
    if (!savedPages.includes(pathname.slice(1))) return response.writeHead(404).end();
    const source = readFileSync(join(savedPagesFolder, pathname, "source.html"));
    return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(source);
  });
}

/** Runs of letters and digits. In scripts that use no spaces, each character counts as a word. @param {string} text */
function words(text) {
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
  return (
    text
      .toLowerCase()
      .replace(unspaced, " $& ")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Compares two bags of words. @param {string[]} actual @param {string[]} expected */
export function compareWords(actual, expected) {
  /** @type {Map<string, number>} */
  const unmatched = new Map();
  for (const word of expected) unmatched.set(word, (unmatched.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of actual) {
    const count = unmatched.get(word) ?? 0;
    unmatched.set(word, count - 1);
    if (count > 0) shared += 1;
  }
  const ratio = (/** @type {number} */ whole) => (whole ? shared / whole : 1);
  return {
    precision: ratio(actual.length),
    recall: ratio(expected.length),
    f1: ratio((actual.length + expected.length) / 2),
  };
}

/** The words of a page's `expected.html`. @param {string} page */
export function articleWords(page) {
  const html = readFileSync(join(savedPagesFolder, page, "expected.html"), "utf8");
  const inlineTags = /<\/?(a|abbr|b|cite|code|em|font|i|small|span|strong|sub|sup|time|u)\b[^>]*>/gi;
  return words(html.replace(inlineTags, "").replace(/<!--.*?-->|<[^>]*>|&#?\w+;/gs, " "));
}

/** The words that markdown shows, without link targets and item numbers. @param {string} markdown */
export function markdownWords(markdown) {
  const linkTargets = /\]\((\\.|[^\s()\\]|\([^\s()]*\))*\)/g;
  return words(markdown.replace(linkTargets, "").replace(/^[> ]*\d+\. |[*[]/gm, ""));
}
