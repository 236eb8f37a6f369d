// The page arrives empty. This script fetches the products and draws them.

/** @typedef {{name: string, aisle: string, price: number, stock: number}} Product */

/** @param {Product} product */
function rowFor({ name, price, stock }) {
  const row = document.createElement("tr");
  row.className = "product";
  for (const text of [name, `€${price.toFixed(2)}`, stock ? `${stock} left` : "Sold out"])
    row.appendChild(document.createElement("td")).textContent = text;
  return row;
}

addEventListener("load", async () => {
  const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("#catalogue"));
  const aisle = new URLSearchParams(location.search).get("aisle");

  /** @type {Product[]} */
  const products = await (await fetch("products.json")).json();
  const shown = products.filter((product) => !aisle || product.aisle === aisle);
  const catalogue = document.importNode(template.content, true);
  catalogue.querySelector("tbody")?.append(...shown.map(rowFor));
  status.textContent = `${shown.length} products`;
  status.after(catalogue);
});
