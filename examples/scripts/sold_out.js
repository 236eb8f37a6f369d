// Clicks through to the deck aisle, and names what has sold out there.
const page = await new Page().goto("$LP_SHOP");
page.click('nav a[href$="Deck"]');
page.waitForSelector(".product");

for (const { name, stock } of page.extract([{ selector: ".product", fields: { name: "td", stock: "td:last-child" } }]))
  if (stock === "Sold out") console.log(`Sold out: ${name}`);
