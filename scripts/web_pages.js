import { globSync } from "node:fs";
import { join } from "node:path";

import { root } from "./project.js";

export const webFolder = join(root, "tests/web");

/** The test pages, from `webFolder`. What they load themselves goes in a `support` folder. */
export function webPages(filter = "") {
  const pages = globSync("**/*.html", { cwd: webFolder, exclude: ["**/support/**", "**/resources/**"] });
  return pages.filter((page) => `tests/web/${page}`.includes(filter)).sort();
}
