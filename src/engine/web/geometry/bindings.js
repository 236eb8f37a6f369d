import { expose, extend } from "#bindings";

for (const name of ["DOMRectReadOnly", "DOMRect", "DOMRectList"]) expose(name, { header: "dom_rect.h" });
expose("DOMPointReadOnly", { header: "dom_point.h", omit: ["matrixTransform"] });
expose("DOMPoint", { header: "dom_point.h" });

const header = "element_geometry.h";
extend("Element", {
  header,
  members: [
    ...["getClientRects", "getBoundingClientRect", "checkVisibility"],
    ...["clientTop", "clientLeft", "clientWidth", "clientHeight"],
  ],
});
extend("HTMLElement", { header, members: ["offsetParent", "offsetTop", "offsetLeft", "offsetWidth", "offsetHeight"] });
extend("Range", { header, headers: ["engine/web/dom/range.h"], members: ["getClientRects", "getBoundingClientRect"] });
extend("Document", { header, members: ["elementFromPoint", "elementsFromPoint"] });
expose("CaretPosition");
extend("Document", {
  header: "caret_position.h",
  moreIdl: "Range? caretRangeFromPoint(optional long x = 0, optional long y = 0);",
  members: ["caretPositionFromPoint", "caretRangeFromPoint"],
});
extend("ShadowRoot", {
  header,
  moreIdl: "Element? elementFromPoint(double x, double y); sequence<Element> elementsFromPoint(double x, double y);",
  members: ["elementFromPoint", "elementsFromPoint"],
});

const scrolling = ["scroll", "scrollTo", "scrollBy"];
extend("Element", {
  header: "scroll_api.h",
  moreIdl: "undefined scrollIntoViewIfNeeded(optional boolean centerIfNeeded = true);",
  members: [...scrolling, "scrollIntoView", "scrollIntoViewIfNeeded", "scrollTop", "scrollLeft", "scrollWidth", "scrollHeight"],
});
extend("Document", { header: "scroll_api.h", members: ["scrollingElement"] });
extend("Window", { header: "scroll_api.h", members: [...scrolling, "scrollX", "scrollY", "pageXOffset", "pageYOffset"] });

expose("Screen");
extend("Window", {
  header: "screen.h",
  members: [
    ...["screen", "innerWidth", "innerHeight", "outerWidth", "outerHeight", "devicePixelRatio"],
    ...["screenX", "screenY", "screenLeft", "screenTop"],
  ],
});
expose("VisualViewport");
extend("Window", { header: "visual_viewport.h", members: ["visualViewport"] });
expose("ScreenOrientation", { header: "visual_viewport.h", omit: ["lock", "unlock"] });
extend("Screen", { header: "visual_viewport.h", members: ["orientation"] });
