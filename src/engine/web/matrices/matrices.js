// https://drafts.csswg.org/geometry/#DOMMatrix
import { Brand, makeInterface, toDictionary } from "../streams/idl.js";
import { applied, flatPlaces, identity, inverted, isFlat, product, rotation, scaling, skewing, translation, unflattened } from "./algebra.js";
import { DOMQuad } from "./quad.js";
import { parseTransformList } from "./transform_text.js";

/** @typedef {{values: number[], is2D: boolean}} Matrix */

const cellNames = identity().map((_, at) => `m${(at >> 2) + 1}${(at % 4) + 1}`);
/** @type {[string, number][]} */
const placesByName = [...flatPlaces.map((at, index) => /** @type {[string, number]} */ (["abcdef"[index], at])), ...cellNames.map((name, at) => /** @type {[string, number]} */ ([name, at]))];
/** @type {Brand<Matrix>} */
const matrices = new Brand(() => DOMMatrixReadOnly);

/** @param {unknown} given a DOMMatrixInit @returns {Matrix} */
function fromDictionary(given) {
  const init = toDictionary(given, "The matrix");
  /** @type {number[]} */
  const named = [];
  for (const [name, at] of placesByName) {
    const value = init[name];
    if (value === undefined) continue;
    if (at in named && ![named[at]].includes(+value)) throw new TypeError(`The matrix's ${name} contradicts its alias.`);
    named[at] = +value;
  }
  const values = identity().map((fallback, at) => named[at] ?? fallback);
  const is2D = init.is2D === undefined ? isFlat(values) : Boolean(init.is2D);
  if (is2D && !isFlat(values)) throw new TypeError("The matrix says that it is 2D, and is not.");
  return { values, is2D };
}

/** @param {Iterable<number>} numbers @returns {Matrix} */
function fromNumbers(numbers) {
  const values = Array.from(numbers, (value) => +value);
  if (values.length !== 6 && values.length !== 16) throw new TypeError("A matrix has 6 or 16 numbers.");
  return values.length === 6 ? { values: unflattened(values), is2D: true } : { values, is2D: false };
}

/** @param {Matrix} matrix @param {boolean} staysFlat @param {number[][]} factors */
function multiplyBy(matrix, staysFlat, ...factors) {
  matrix.values = factors.reduce(product, matrix.values);
  matrix.is2D &&= staysFlat;
}

/** Each is the method NAME, which changes a copy, and NAMESelf. @type {Record<string, (matrix: Matrix, ...values: any[]) => void>} */
const changes = {
  translate: (matrix, x = 0, y = 0, z = 0) => multiplyBy(matrix, +z === 0, translation(+x, +y, +z)),
  scale(matrix, x = 1, y = x, z = 1, atX = 0, atY = 0, atZ = 0) {
    multiplyBy(matrix, +z === 1 && +atZ === 0, translation(+atX, +atY, +atZ), scaling(+x, +y, +z), translation(-atX, -atY, -atZ));
  },
  scale3d: (matrix, scale = 1, ...origin) => changes.scale(matrix, scale, scale, scale, ...origin),
  rotate(matrix, x = 0, y = undefined, z = undefined) {
    const angles = y === undefined && z === undefined ? [0, 0, +x] : [+x, +(y ?? 0), +(z ?? 0)];
    const turns = [rotation([0, 0, 1], angles[2]), rotation([0, 1, 0], angles[1]), rotation([1, 0, 0], angles[0])];
    multiplyBy(matrix, angles[0] === 0 && angles[1] === 0, ...turns);
  },
  rotateFromVector: (matrix, x = 0, y = 0) => changes.rotate(matrix, +x === 0 && +y === 0 ? 0 : (Math.atan2(y, x) * 180) / Math.PI),
  rotateAxisAngle: (matrix, x = 0, y = 0, z = 0, angle = 0) => multiplyBy(matrix, +x === 0 && +y === 0, rotation([+x, +y, +z], +angle)),
  skewX: (matrix, angle = 0) => multiplyBy(matrix, true, skewing(+angle, 0)),
  skewY: (matrix, angle = 0) => multiplyBy(matrix, true, skewing(0, +angle)),
  multiply(matrix, other) {
    const { values, is2D } = fromDictionary(other);
    multiplyBy(matrix, is2D, values);
  },
};

/** @param {Matrix} matrix @param {typeof DOMMatrixReadOnly} type @returns {any} */
function made(matrix, type = DOMMatrix) {
  const object = new type();
  Object.assign(matrices.of(object), matrix);
  return object;
}

/** @param {DOMPointInit} point @param {Matrix} matrix */
function mapPoint(point, matrix) {
  const { x, y, z, w } = DOMPoint.fromPoint(point);
  return new DOMPoint(...applied(matrix.values, [x, y, z, w]));
}

function requireWindow() {
  if (!("document" in globalThis)) throw new TypeError("Only a window has matrices as text.");
}

class DOMMatrixReadOnly {
  /** @param {any} init */
  constructor(init = undefined) {
    const isList = typeof init === "object" && init?.[Symbol.iterator];
    if (init !== undefined && !isList) requireWindow();
    matrices.bind(this, isList ? fromNumbers(init) : parseTransformList(init === undefined ? "" : `${init}`));
  }

  get is2D() {
    return matrices.of(this).is2D;
  }

  get isIdentity() {
    const { values } = matrices.of(this);
    return identity().every((value, at) => values[at] === value);
  }

  scaleNonUniform(x = 1, y = 1) {
    return made(matrices.of(this)).scaleSelf(x, y);
  }

  flipX() {
    return made(matrices.of(this)).scaleSelf(-1, 1);
  }

  flipY() {
    return made(matrices.of(this)).scaleSelf(1, -1);
  }

  inverse() {
    return made(matrices.of(this)).invertSelf();
  }

  transformPoint(point = {}) {
    return mapPoint(point, matrices.of(this));
  }

  toFloat32Array() {
    return new Float32Array(matrices.of(this).values);
  }

  toFloat64Array() {
    return new Float64Array(matrices.of(this).values);
  }

  toString() {
    const { values, is2D } = matrices.of(this);
    if (!values.every(Number.isFinite)) throw new DOMException("The matrix has a number that is not finite.", "InvalidStateError");
    return is2D ? `matrix(${flatPlaces.map((at) => values[at]).join(", ")})` : `matrix3d(${values.join(", ")})`;
  }

  toJSON() {
    const { values, is2D } = matrices.of(this);
    return { ...Object.fromEntries(placesByName.map(([name, at]) => [name, values[at]])), is2D, isIdentity: this.isIdentity };
  }
}

class DOMMatrix extends DOMMatrixReadOnly {
  preMultiplySelf(other = {}) {
    const [matrix, outer] = [matrices.of(this), fromDictionary(other)];
    multiplyBy(outer, matrix.is2D, matrix.values);
    Object.assign(matrix, outer);
    return this;
  }

  invertSelf() {
    const matrix = matrices.of(this);
    const values = inverted(matrix.values);
    Object.assign(matrix, values ? { values } : { values: identity().fill(NaN), is2D: false });
    return this;
  }

  /** @param {string} text */
  setMatrixValue(text) {
    requireWindow();
    Object.assign(matrices.of(this), parseTransformList(`${text}`));
    return this;
  }
}

/** @param {object} holder @param {object} members */
const addMembers = (holder, members) => Object.defineProperties(holder, Object.getOwnPropertyDescriptors(members));

for (const [name, at] of placesByName) {
  /** @this {object} */
  function get() {
    return matrices.of(this).values[at];
  }
  /** @this {object} @param {number} value */
  function set(value) {
    const matrix = matrices.of(this);
    // Copies share their numbers, so these are never changed in place.
    matrix.values = matrix.values.with(at, +value);
    matrix.is2D &&= isFlat(matrix.values);
  }
  Object.defineProperty(DOMMatrixReadOnly.prototype, name, { get, configurable: true });
  Object.defineProperty(DOMMatrix.prototype, name, { get, set, configurable: true });
}

for (const [name, change] of Object.entries(changes)) {
  addMembers(DOMMatrixReadOnly.prototype, {
    [name](/** @type {unknown[]} */ ...values) {
      const copy = { ...matrices.of(this) };
      change(copy, ...values);
      return made(copy);
    },
  });
  addMembers(DOMMatrix.prototype, {
    [`${name}Self`](/** @type {unknown[]} */ ...values) {
      change(matrices.of(this), ...values);
      return this;
    },
  });
}

for (const type of [DOMMatrixReadOnly, DOMMatrix]) {
  addMembers(type, {
    fromMatrix: (other = {}) => made(fromDictionary(other), type),
    fromFloat32Array: (/** @type {Float32Array} */ array) => made(fromNumbers(array), type),
    fromFloat64Array: (/** @type {Float64Array} */ array) => made(fromNumbers(array), type),
  });
}

export default function () {
  for (const type of [DOMMatrixReadOnly, DOMMatrix, DOMQuad]) makeInterface(type);
  /** @param {DOMPointInit} point @param {DOMMatrixInit} matrix */
  const transformedPoint = (point, matrix) => mapPoint(point, fromDictionary(matrix));
  return { DOMMatrixReadOnly, DOMMatrix, WebKitCSSMatrix: DOMMatrix, DOMQuad, transformedPoint };
}
