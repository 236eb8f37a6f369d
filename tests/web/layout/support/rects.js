/* global test, assert_approx_equals */
// Each <section title> is a test. An element's data-rect is its "x y width height" from the section's corner;
// a * is not checked.
for (const section of document.querySelectorAll("section[title]")) {
  test(() => {
    const origin = section.getBoundingClientRect();
    [...section.querySelectorAll("[data-rect]")].forEach((element, index) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const actual = [x - origin.x, y - origin.y, width, height];
      element.dataset.rect.split(" ").forEach((expected, i) => {
        if (expected !== "*") assert_approx_equals(actual[i], Number(expected), 0.1, `box ${index} is at ${actual}:`);
      });
    });
  }, section.title);
}
