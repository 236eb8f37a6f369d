// `skiff fetch` on pages that load their data after the page itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";

import products from "../../examples/shop/products.json" with { type: "json" };
import { root } from "../../scripts/project.js";
import { startServer } from "../support/server.js";
import { engines, runSkiff } from "../support/skiff.js";

const server = await startServer();
after(() => server.close());

const shop = `# Harbour Chandlery

[All](${server.url("/shop/")}) [Deck](${server.url("/shop/?aisle=Deck")}) [Safety](${server.url("/shop/?aisle=Safety")})

2 products

| Product | Price | Stock |
|---|---|---|
| Life jacket | €59.90 | 20 left |
| Storm lantern | €18.75 | 7 left |
`;
const catalogue = `# Catalogue\n\n${products.map(({ name, price }) => `- **${name}** €${price.toFixed(2)}\n`).join("")}`;

for (const { engine, skip } of engines) {
  for (const [path, expected] of [
    ["/shop/?aisle=Safety", shop],
    ["/pages/react.html", catalogue],
    ["/pages/vue.html", catalogue],
    ["/pages/jquery.html", catalogue],
  ]) {
    test(`${engine}: ${path} becomes markdown`, { skip }, async () => {
      const { code, stdout, stderr } = await runSkiff(["fetch", "--engine", engine, server.url(path)]);
      assert.equal(code, 0, stderr);
      assert.equal(stdout, expected);
    });
  }
}

test("the demo reads the shop, and runs a script against it", () => {
  const output = execFileSync(process.execPath, [join(root, "examples/demo.js")], { encoding: "utf8" });
  assert.ok(output.includes("| Brass cleat | €11.25 | Sold out |"), output);
  assert.ok(output.endsWith("Sold out: Brass cleat\n"), output);
});
