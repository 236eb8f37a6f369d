// The saved pages of ../shared/data/real-pages, from Mozilla's Readability project, and how texts compare.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { sharedFolder } from "./project.js";

export const savedPagesFolder = join(sharedFolder, "data/real-pages");

/** Their folders' names; none when the data is absent. */
export const savedPages = (existsSync(savedPagesFolder) ? readdirSync(savedPagesFolder, { withFileTypes: true }) : [])
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name)
  .sort();

/** Runs of letters and digits. In scripts that use no spaces, each character counts as a word. @param {string} text */
export function words(text) {
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
  return text.toLowerCase().replace(unspaced, " $& ").match(/[\p{L}\p{N}]+/gu) ?? [];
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
  return { precision: ratio(actual.length), recall: ratio(expected.length), f1: ratio((actual.length + expected.length) / 2) };
}
