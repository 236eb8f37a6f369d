// What `./dev bench layout` asks of a page: each element's box, and whether a control is hit at its centre.
JSON.stringify(
  Array.from(document.querySelectorAll("body, body *"), (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const isVisible = width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
    const isControl = isVisible && element.matches("a[href], button, input, select, textarea");
    const isHit = isControl && element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    const name = [element.localName, element.getAttribute("type") ?? [], ...element.classList].flat().join(".");
    return { name: name.slice(0, 50), box: [x, y, width, height], isVisible, isHit };
  }),
);
