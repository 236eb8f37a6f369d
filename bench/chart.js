// The benchmark's results as an SVG of bars.

/** @type {Record<string, string>} */
const colours = { Skiff: "#0b6bcb", Lightpanda: "#e08a1e", Chromium: "#8a9099" };
const [labelWidth, columnWidth, barRoom, barHeight, rowGap, top] = [190, 220, 160, 13, 14, 56];

/** @param {number} x @param {number} y @param {string} content @param {string} style */
const label = (x, y, content, style = "") => `<text x="${x}" y="${y}"${style}>${content}</text>`;

/**
 * Each group of bars has its own scale, on which the longest fills the column.
 * @param {string[]} columns
 * @param {{title: string, bars: {name: string, values: number[]}[]}[]} rows
 */
export function drawChart(columns, rows) {
  const names = new Set(rows.flatMap(({ bars }) => bars.map(({ name }) => name)));
  const parts = [...names].map((name, i) => label(labelWidth + 100 * i, 20, `■ ${name}`, ` fill="${colours[name]}" font-weight="bold"`));
  parts.push(...columns.map((title, i) => label(labelWidth + columnWidth * i, 44, title, ' font-weight="bold"')));
  let y = top;
  for (const { title, bars } of rows) {
    parts.push(label(12, y + (bars.length * barHeight) / 2 + 4, title));
    for (const { name, values } of bars) {
      values.forEach((value, i) => {
        const x = labelWidth + columnWidth * i;
        const width = Math.max(1, Math.round((barRoom * value) / Math.max(...bars.map((bar) => bar.values[i]))));
        parts.push(`<rect x="${x}" y="${y}" width="${width}" height="${barHeight - 2}" fill="${colours[name]}"/>`);
        parts.push(label(x + width + 4, y + barHeight - 3, Math.round(value).toLocaleString("en-US"), ' font-size="11"'));
      });
      y += barHeight;
    }
    y += rowGap;
  }
  const size = `width="${labelWidth + columnWidth * columns.length}" height="${y}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13" fill="#1c2024">
<rect ${size} fill="#fff"/>\n${parts.join("\n")}\n</svg>\n`;
}
