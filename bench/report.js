/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Prints a markdown table, whose first row is its head. @param {(string | number)[][]} rows */
export function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  const line = (/** @type {(string | number)[]} */ row) =>
    `| ${row.map((cell, column) => String(cell)[column ? "padStart" : "padEnd"](widths[column])).join(" | ")} |`;
  const rule = `|${widths.map((width) => "-".repeat(width + 2)).join("|")}|`;
  console.log(["", line(rows[0]), rule, ...rows.slice(1).map(line), ""].join("\n"));
}
