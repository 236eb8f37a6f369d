// The page arrives empty. This fetches the product that its query names, and draws it.

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {{name: string, price: number, details: string[][], reviews: string[], related: number[]}} product */
function draw({ name, price, details, reviews, related }) {
  document.querySelector("main")?.replaceChildren(
    make("h1", { id: "name" }, name),
    make("p", { id: "price" }, `€${price.toFixed(2)}`),
    make("table", {}, ...details.map(([key, value]) => make("tr", {}, make("th", {}, key), make("td", {}, value)))),
    make("ul", { id: "reviews" }, ...reviews.map((review) => make("li", {}, review))),
    make("ul", { id: "related" }, ...related.map((id) => make("li", {}, make("a", { href: `?${id}` }, `Part ${id}`)))),
  );
}

fetch(`/api/${location.search.slice(1)}.json`).then((response) => response.json()).then(draw);
