// What the bridge's actions read from a page. It adds to the driver's helpers.
(() => {
  const { skiff } = /** @type {any} */ (globalThis);

  /**
   * @param {Document} root
   * @param {string} selector
   * @param {string | null} attribute null for the text
   */
  skiff.readMatches = (root, selector, attribute) => {
    skiff.query(root, selector);
    return Array.from(/** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)), (match) =>
      attribute ? match.getAttribute(attribute) : (match.innerText?.trim() || match.textContent.trim()),
    );
  };

  /** @param {Node} node */
  skiff.heldValue = (node) => {
    const field = skiff.controlOf(node);
    return field.isContentEditable ? field.innerText : field.value;
  };
})();
