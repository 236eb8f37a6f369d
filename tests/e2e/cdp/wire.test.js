import { differential } from "../../support/differential.js";

const compare = differential();

compare("unknown methods and sessions have their own errors", async (page) => {
  await page.call("Page.noSuchMethod");
  await page.call("Nothing.enable", {}, { sessionId: null });
  await page.call("Runtime.evaluate", { expression: "1" }, { sessionId: "0123456789ABCDEF0123456789ABCDEF" });
  await page.call("Runtime.evaluate", { expression: "1 + 1" });
});
