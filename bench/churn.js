// `./dev bench churn`: a page's memory as it builds and drops 10,000 nodes a thousand times.
import { listen } from "../scripts/static_server.js";
import { median, printTable } from "./report.js";
import { pssOf, startSkiff } from "./rpc.js";

const page = `<main></main><script>
  async function churn(rounds) {
    for (let round = 0; round < rounds; round++) {
      const list = document.createElement("ul");
      for (let row = 0; row < 5000; row++) {
        const item = list.appendChild(document.createElement("li"));
        item.className = "row";
        item.textContent = "Row " + row;
        if (row % 10 === 0) item.addEventListener("click", () => item.remove());
      }
      document.querySelector("main").replaceChildren(list);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
</script>`;

const server = await listen((request, response) => response.setHeader("content-type", "text/html").end(page));
const rows = [];
for (const engine of ["light", "chromium"]) {
  const skiff = await startSkiff(engine);
  await skiff.tool("goto", { url: server.origin });
  const samples = [];
  for (let round = 0; round < 1000; round += 5) {
    await skiff.tool("evaluate", { script: "churn(5)" });
    samples.push(pssOf(skiff.pid));
  }
  skiff.close();
  // Memory rises and falls between collections, so each figure covers the fifty rounds that end there.
  const [early, late] = [samples.slice(10, 20), samples.slice(-10)];
  const figures = [median(early), median(late), Math.max(...early), Math.max(...late)];
  rows.push([engine === "light" ? "Skiff" : "Chromium", ...figures.map((figure) => figure.toFixed(0))]);
}
printTable([["PSS MiB", "Median at round 100", "At 1,000", "Peak at round 100", "At 1,000"], ...rows]);
server.close();
