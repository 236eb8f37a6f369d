// Stored results, and the score.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { chromiumPath, root } from "../project.js";

/** @import { Result } from "./browser.js" */

/** A folder with a JSON file for each test. */
export class ResultStore {
  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /** @param {string} test */
  #path(test) {
    return join(this.folder, `${test.replace(/\?.*/, encodeURIComponent)}.json`);
  }

  /** @param {string} test */
  has(test) {
    return existsSync(this.#path(test));
  }

  /**
   * @param {string} test
   * @returns {Result}
   */
  get(test) {
    return JSON.parse(readFileSync(this.#path(test), "utf8"));
  }

  /**
   * @param {string} test
   * @param {Result} result
   */
  set(test, result) {
    mkdirSync(dirname(this.#path(test)), { recursive: true });
    writeFileSync(this.#path(test), JSON.stringify(result));
  }
}

export const lightStore = () => new ResultStore(join(root, "build/wpt"));

/** Checkouts share it, and it lasts until Chromium is updated. */
export function chromiumStore() {
  if (!chromiumPath) throw new Error("chromium is not on PATH, and scores are relative to it");
  const about = execFileSync(chromiumPath, ["--version"], { encoding: "utf8", stdio: "pipe" });
  return new ResultStore(join(process.env.SKIFF_CACHE ?? "build", "wpt", `chromium-${/[\d.]{5,}/.exec(about)}`));
}

/** @type {(result: Result, baseline: Result) => string[]} */
export function missedSubtests(result, baseline) {
  const passed = new Set(result.passed);
  return baseline.passed.filter((name) => !passed.has(name));
}

/**
 * The mean share of the baseline's passing subtests that pass, over the tests where it passes any.
 * @param {{result: Result, baseline: Result}[]} tests
 * @returns {{tests: number, score: number}} the score in percent
 */
export function scoreOf(tests) {
  const shares = tests
    .filter(({ baseline }) => baseline.passed.length)
    .map(({ result, baseline }) => 1 - missedSubtests(result, baseline).length / baseline.passed.length);
  const mean = shares.reduce((sum, share) => sum + share, 0) / (shares.length || 1);
  return { tests: shares.length, score: Math.floor(mean * 1000) / 10 };
}
