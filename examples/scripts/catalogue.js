// Prints the shop's products as JSON. LP_SHOP holds the shop's address.
const page = new Page();
await page.goto("$LP_SHOP");
page.waitForSelector(".product");
const products = page.extract([{ selector: ".product", fields: { name: "td", price: "td:nth-child(2)" } }]);
console.log(JSON.stringify(products, null, 2));
