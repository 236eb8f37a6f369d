// https://drafts.csswg.org/geometry/#parse-a-string-into-an-abstract-matrix
import { identity, product, rotation, scaling, skewing, translation, unflattened } from "./algebra.js";

/** What each kind of argument accepts: lengths, angles and plain numbers. @type {Record<string, Record<string, number>>} */
const unitSizes = {
  l: { px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 96 / 72, pc: 16 },
  a: { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 },
  n: { "": 1, "%": 0.01 },
};

/** The kinds of arguments, where capitals are optional. @type {Map<string, [string, (...values: number[]) => number[]]>} */
const transformFunctions = new Map([
  ["matrix", ["nnnnnn", (...values) => unflattened(values)]],
  ["matrix3d", ["n".repeat(16), (...values) => values]],
  ["translate", ["lL", (x, y = 0) => translation(x, y, 0)]],
  ["translatex", ["l", (x) => translation(x, 0, 0)]],
  ["translatey", ["l", (y) => translation(0, y, 0)]],
  ["translatez", ["l", (z) => translation(0, 0, z)]],
  ["translate3d", ["lll", translation]],
  ["scale", ["nN", (x, y = x) => scaling(x, y, 1)]],
  ["scalex", ["n", (x) => scaling(x, 1, 1)]],
  ["scaley", ["n", (y) => scaling(1, y, 1)]],
  ["scalez", ["n", (z) => scaling(1, 1, z)]],
  ["scale3d", ["nnn", scaling]],
  ["rotate", ["a", (angle) => rotation([0, 0, 1], angle)]],
  ["rotatex", ["a", (angle) => rotation([1, 0, 0], angle)]],
  ["rotatey", ["a", (angle) => rotation([0, 1, 0], angle)]],
  ["rotatez", ["a", (angle) => rotation([0, 0, 1], angle)]],
  ["rotate3d", ["nnna", (/** @type {number[]} */ ...[x, y, z, angle]) => rotation([x, y, z], angle)]],
  ["skew", ["aA", (x, y = 0) => skewing(x, y)]],
  ["skewx", ["a", (x) => skewing(x, 0)]],
  ["skewy", ["a", (y) => skewing(0, y)]],
  ["perspective", ["l", (distance) => identity().with(11, -1 / Math.max(distance, 1))]],
]);

/** NaN if it is not of that kind. @param {string} text @param {string} kind */
function argumentValue(text, kind) {
  const [, number, unit] = /^([+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?)([a-z%]*)$/.exec(text.trim()) ?? [];
  return unit === "" && +number === 0 ? 0 : +number * unitSizes[kind.toLowerCase()][unit];
}

/** @param {string} text */
export function parseTransformList(text) {
  const result = { values: identity(), is2D: true };
  let rest = text.replace(/\/\*.*?\*\//gs, " ").trim().toLowerCase();
  if (text === "" || rest === "none") return result;
  do {
    const [whole = "", name = "", list = ""] = /^(\w+)\(([^)]*)\)\s*/.exec(rest) ?? [];
    const [kinds = "", build] = transformFunctions.get(name) ?? [];
    const values = list.split(",").map((each, at) => (kinds[at] ? argumentValue(each, kinds[at]) : NaN));
    if (!build || values.some(Number.isNaN) || /[a-z]/.test(kinds.slice(values.length)))
      throw new DOMException(`Failed to parse '${text}'.`, "SyntaxError");
    result.values = product(result.values, build(...values));
    result.is2D &&= !/3d$|z$|^rotate[xy]$|^perspective$/.test(name);
    rest = rest.slice(whole.length);
  } while (rest);
  return result;
}
