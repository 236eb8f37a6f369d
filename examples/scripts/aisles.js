// Opens every aisle at once, each in a page of its own, and counts its products.
const front = await new Page().goto("$LP_SHOP");
/** @type {{name: string, url: string}[]} */
const aisles = front.extract([{ selector: "nav a[href*=aisle]", fields: { name: "", url: { attr: "href" } } }]);

const pages = await Promise.all(aisles.map(({ url }) => new Page().goto(url, { waitUntil: "networkidle" })));
pages.forEach((page, index) => console.log(`${aisles[index].name}: ${page.extract([".product"]).length}`));
