// `./dev bench reader [--engine E] [--each]`: how close reader mode comes to the saved pages' expected articles.
import { parseArgs } from "node:util";

import {
  articleWords,
  compareWords,
  markdownWords,
  savedPages,
  serveSavedPages,
} from "../scripts/saved_pages.js";
import { printTable, sum } from "./report.js";
import { startSkiff } from "./rpc.js";

const { values } = parseArgs({
  options: { engine: { type: "string", default: "light" }, each: { type: "boolean" } },
});
const server = await serveSavedPages();
const skiff = await startSkiff(values.engine);

/** @type {({page: string, isHeldOut: boolean} & ReturnType<typeof compareWords>)[]} */
const scores = [];
for (const [index, page] of savedPages.entries()) {
  await skiff.tool("goto", { url: `${server.origin}/${page}` });
  const markdown = await skiff.tool("markdown", { strip: { clutter: true, ui: true }, maxBytes: 0 });
  scores.push({
    page,
    isHeldOut: index % 2 === 1,
    ...compareWords(markdownWords(markdown), articleWords(page)),
  });
}
skiff.close();
server.close();

/** @param {string} title @param {typeof scores} some */
function row(title, some) {
  const mean = (/** @type {"precision" | "recall" | "f1"} */ key) =>
    (sum(some.map((score) => score[key])) / some.length).toFixed(3);
  return [title, some.length, mean("precision"), mean("recall"), mean("f1")];
}

// Held-out pages get no row of their own: nobody should tune on them.
const tuning = scores.filter((score) => !score.isHeldOut);
printTable([
  [`Reader mode, ${values.engine} engine`, "Pages", "Precision", "Recall", "Word F1"],
  ...(values.each ? tuning.map((score) => row(score.page, [score])) : []),
  row("Tuning half", tuning),
  row(
    "Held-out half",
    scores.filter((score) => score.isHeldOut),
  ),
  row("All", scores),
]);
