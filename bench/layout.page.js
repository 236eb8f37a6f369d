// What `./dev bench layout` asks of a page: each element's box, and whether a control is hit at its centre.
(() => {
  /** @type {object[]} */
  const measured = [];

  /** @param {Element} element @param {string} place where it is in the tree, to pair it with the other engine's */
  function measure(element, place) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const isVisible = width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
    const isControl = isVisible && element.matches("a[href], button, input, select, textarea");
    const tree = /** @type {Document} */ (element.getRootNode());
    const isHit = isControl && element.contains(tree.elementFromPoint(x + width / 2, y + height / 2));
    const name = [element.localName, element.getAttribute("type") ?? [], ...element.classList].flat().join(".");
    measured.push({ place, name: name.slice(0, 60), box: [x, y, width, height], isVisible, isHit });
    [...(element.shadowRoot?.children ?? []), ...element.children].forEach((child, index) => measure(child, `${place}/${index}`));
  }

  measure(document.body, "");
  return JSON.stringify(measured);
})();
