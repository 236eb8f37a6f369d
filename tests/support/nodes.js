// Naming nodes in the scenarios of differential.js.

/** `{objectId}` for an expression's value. */
export async function objectOf(page, expression, options = {}) {
  const { result } = await page.setUp("Runtime.evaluate", { expression, ...options });
  return { objectId: result.objectId };
}

/** Opens the markup and asks for its document. Gives a function from a selector to `{nodeId}`. */
export async function openAndFind(page, markup) {
  await page.open(markup);
  const { root } = await page.setUp("DOM.getDocument");
  return (selector) => page.setUp("DOM.querySelector", { nodeId: root.nodeId, selector });
}
