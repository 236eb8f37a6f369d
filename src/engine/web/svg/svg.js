// Live views of SVG's geometric attributes. Nothing animates them, so `animVal` is a read-only `baseVal`.
// https://svgwg.org/svg2-draft/types.html#ReflectingContentAttributes
import { Brand, makeInterface } from "../streams/idl.js";
import { SVGLength, lengthTypes, lengths, svgNumber } from "./lengths.js";
import { FlatMatrix, SVGTransform, SVGTransformList, createTransform, numbersIn, transformKinds, transformLists } from "./transforms.js";

/** @import { Source } from "./lengths.js" */

/** @type {(element: Element) => number[]} */
let viewportSize;
/** @type {WeakMap<Element, Map<string, object>>} */
const viewsByElement = new WeakMap();

/** @param {string} name @param {(source: Source) => any} makeValue */
function animatedInterface(name, makeValue) {
  /** @type {Brand<{base: any, animated: any}>} */
  const brand = new Brand(() => type);
  const type = class {
    constructor() {
      throw new TypeError("Illegal constructor");
    }

    get baseVal() {
      return refreshed(brand.of(this).base);
    }

    get animVal() {
      return refreshed(brand.of(this).animated);
    }
  };
  Object.defineProperty(type, "name", { value: name });
  const write = () => {
    throw new DOMException("The object is read-only.", "NoModificationAllowedError");
  };
  return { type, view: (/** @type {Source} */ source) => brand.wrap({ base: makeValue(source), animated: makeValue({ ...source, write }) }) };
}

/** Asking a list for its length brings its indexes up to date. @param {any} value */
function refreshed(value) {
  void value.length;
  return value;
}

/** @param {Source} source */
function liveRect(source) {
  const rect = new DOMRect();
  const read = () => [numbersIn(source.read())].find((numbers) => numbers.length === 4) ?? [0, 0, 0, 0];
  for (const [at, name] of ["x", "y", "width", "height"].entries()) {
    Object.defineProperty(rect, name, {
      get: () => Math.fround(read()[at]),
      set(value) {
        source.write(read().with(at, svgNumber(value)).join(" "));
      },
    });
  }
  return rect;
}

const animatedLength = animatedInterface("SVGAnimatedLength", (source) => lengths.wrap(source));
const animatedRect = animatedInterface("SVGAnimatedRect", liveRect);
const animatedTransforms = animatedInterface("SVGAnimatedTransformList", (source) => transformLists.wrap({ source, text: "", items: [] }));

/** @param {Element} element @param {string} name @returns {Source} */
function attributeSource(element, name) {
  const fallback = element.localName === "svg" && ["width", "height"].includes(name) ? "100%" : "";
  return {
    read: () => element.getAttribute(name) ?? fallback,
    write: (text) => element.setAttribute(name, text),
    pixelsPer(unit) {
      if (unit !== "%") return parseFloat(getComputedStyle(element).fontSize) / (unit === "ex" ? 2 : 1);
      const [width, height] = viewportSize(element);
      return (name === "r" ? Math.hypot(width, height) / Math.SQRT2 : /y|height/.test(name) ? height : width) / 100;
    },
  };
}

/** @param {Element} element @param {string} name */
function viewOf(element, name) {
  const views = viewsByElement.get(element) ?? new Map();
  viewsByElement.set(element, views);
  const { view } = name === "transform" ? animatedTransforms : name === "viewBox" ? animatedRect : animatedLength;
  if (!views.has(name)) views.set(name, view(attributeSource(element, name)));
  return views.get(name);
}

function createLength() {
  let text = "0";
  return lengths.wrap({ read: () => text, write: (value) => (text = value) });
}

/** @param {Function} type @param {string} prefix @param {string[]} names */
function addConstants(type, prefix, names) {
  for (const [value, name] of ["UNKNOWN", ...names].entries()) {
    for (const holder of [type, type.prototype]) Object.defineProperty(holder, prefix + name.toUpperCase(), { value, enumerable: true });
  }
}

/** @param {{viewportSize: typeof viewportSize}} natives */
export default function (natives) {
  ({ viewportSize } = natives);
  const types = [SVGLength, SVGTransform, SVGTransformList, animatedLength.type, animatedRect.type, animatedTransforms.type];
  types.forEach(makeInterface);
  addConstants(SVGLength, "SVG_LENGTHTYPE_", lengthTypes);
  addConstants(SVGTransform, "SVG_TRANSFORM_", Object.keys(transformKinds));
  const aliases = { SVGMatrix: FlatMatrix };
  const flatMatrix = (/** @type {number[]} */ values) => new FlatMatrix(values);
  return { ...Object.fromEntries(types.map((type) => [type.name, type])), ...aliases, viewOf, flatMatrix, createLength, createTransform };
}
