// https://svgwg.org/svg2-draft/coords.html#InterfaceSVGTransform
import { Brand } from "../streams/idl.js";
import { svgNumber } from "./lengths.js";

/** @import { Source } from "./lengths.js" */
/** @typedef {{name: string, values: number[], list?: TransformList}} Transform */
/** @typedef {{source: Source, text: string, items: Transform[]}} TransformList */

/** @type {Brand<Transform>} */
const transforms = new Brand(() => SVGTransform);
/** @type {Brand<TransformList>} */
export const transformLists = new Brand(() => SVGTransformList);

export const FlatMatrix = DOMMatrix;

/** In the order of their constants, from 1. @type {Record<string, (...values: number[]) => DOMMatrix>} */
export const transformKinds = {
  matrix: (...values) => new FlatMatrix(values),
  translate: (x, y) => new FlatMatrix().translateSelf(x, y),
  scale: (x, y) => new FlatMatrix().scaleSelf(x, y),
  rotate: (angle, x = 0, y = 0) => new FlatMatrix().translateSelf(x, y).rotateSelf(angle).translateSelf(-x, -y),
  skewX: (angle) => new FlatMatrix().skewXSelf(angle),
  skewY: (angle) => new FlatMatrix().skewYSelf(angle),
};
/** @type {Record<string, number[]>} */
const argumentCounts = { matrix: [6], translate: [1, 2], scale: [1, 2], rotate: [1, 3], skewX: [1], skewY: [1] };

/** @param {string} text */
export const numbersIn = (text) => (text.match(/[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?/gi) ?? []).map(Number);

/** The items as the attribute has them now; none if one is wrong. @param {TransformList} list */
function itemsOf(list) {
  const text = list.source.read();
  if (text === list.text) return list.items;
  const calls = [...text.matchAll(/(matrix|translate|scale|rotate|skewX|skewY)\s*\(([^)]*)\)/g)];
  const items = calls.map(([, name, values]) => ({ name, values: numbersIn(values), list }));
  replaceItems(list, items.every(({ name, values }) => argumentCounts[name].includes(values.length)) ? items : [], text);
  return list.items;
}

/** @param {TransformList} list @param {Transform[]} items @param {string} text */
function replaceItems(list, items, text) {
  const object = transformLists.wrap(list);
  for (const [index, item] of list.items.entries()) {
    delete item.list;
    delete object[index];
  }
  for (const [index, item] of items.entries()) {
    item.list = list;
    object[index] = transforms.wrap(item);
  }
  Object.assign(list, { items, text });
}

/** @param {TransformList} list @param {Transform[]} items */
function storeItems(list, items) {
  const text = items.map(({ name, values }) => `${name}(${values.map(svgNumber).join(" ")})`).join(" ");
  list.source.write(text);
  replaceItems(list, items, text);
}

/** @param {SVGTransform} object @param {string} name @param {unknown[]} values */
function setTransform(object, name, values) {
  values.forEach(svgNumber);
  const transform = Object.assign(transforms.of(object), { name, values: values.map(Number) });
  const items = transform.list && itemsOf(transform.list);
  if (transform.list && items) storeItems(transform.list, items);
}

/** @param {DOMMatrix2DInit} [matrix] */
export function createTransform(matrix) {
  const transform = transforms.wrap({ name: "matrix", values: [] });
  transform.setMatrix(matrix);
  return transform;
}

export class SVGTransform {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get type() {
    return Object.keys(transformKinds).indexOf(transforms.of(this).name) + 1;
  }

  get angle() {
    return this.type >= 4 ? transforms.of(this).values[0] : 0;
  }

  get matrix() {
    const { name, values } = transforms.of(this);
    const matrix = transformKinds[name](...values);
    for (const part of "abcdef") {
      Object.defineProperty(matrix, part, {
        get: () => Reflect.get(FlatMatrix.prototype, part, matrix),
        set: (value) => {
          if (Reflect.set(FlatMatrix.prototype, part, value, matrix)) this.setMatrix(matrix);
        },
      });
    }
    return matrix;
  }

  /** @param {DOMMatrix2DInit} matrix */
  setMatrix(matrix = {}) {
    const { a, b, c, d, e, f } = FlatMatrix.fromMatrix(matrix);
    setTransform(this, "matrix", [a, b, c, d, e, f]);
  }

  /** @param {number} x @param {number} y */
  setTranslate(x, y) {
    setTransform(this, "translate", [x, y]);
  }

  /** @param {number} x @param {number} y */
  setScale(x, y) {
    setTransform(this, "scale", [x, y]);
  }

  /** @param {number} angle @param {number} x @param {number} y */
  setRotate(angle, x, y) {
    setTransform(this, "rotate", +x === 0 && +y === 0 ? [angle] : [angle, x, y]);
  }

  /** @param {number} angle */
  setSkewX(angle) {
    setTransform(this, "skewX", [angle]);
  }

  /** @param {number} angle */
  setSkewY(angle) {
    setTransform(this, "skewY", [angle]);
  }
}

/** An item that is in a list already is copied.
 * @param {SVGTransformList} object @param {number} index @param {number} removed @param {SVGTransform[]} added */
function spliceItems(object, index, removed, ...added) {
  const list = transformLists.of(object);
  const items = added.map((each) => transforms.of(each)).map((item) => (item.list ? { ...item } : item));
  storeItems(list, itemsOf(list).toSpliced(index >>> 0, removed, ...items));
  return items[0] && transforms.wrap(items[0]);
}

export class SVGTransformList {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get length() {
    return itemsOf(transformLists.of(this)).length;
  }

  get numberOfItems() {
    return this.length;
  }

  /** @param {number} index */
  getItem(index) {
    const item = itemsOf(transformLists.of(this))[index >>> 0];
    if (!item) throw new DOMException(`The list has no item ${index}.`, "IndexSizeError");
    return transforms.wrap(item);
  }

  clear() {
    spliceItems(this, 0, Infinity);
  }

  /** @param {SVGTransform} item */
  initialize(item) {
    return spliceItems(this, 0, Infinity, item);
  }

  /** @param {SVGTransform} item @param {number} index */
  insertItemBefore(item, index) {
    return spliceItems(this, index, 0, item);
  }

  /** @param {SVGTransform} item @param {number} index */
  replaceItem(item, index) {
    this.getItem(index);
    return spliceItems(this, index, 1, item);
  }

  /** @param {number} index */
  removeItem(index) {
    const item = this.getItem(index);
    spliceItems(this, index, 1);
    return item;
  }

  /** @param {SVGTransform} item */
  appendItem(item) {
    return spliceItems(this, this.length, 0, item);
  }

  createSVGTransformFromMatrix(matrix = {}) {
    return createTransform(matrix);
  }

  consolidate() {
    const factors = [...this].map((item) => item.matrix);
    return factors.length ? this.initialize(createTransform(factors.reduce((all, next) => all.multiply(next)))) : null;
  }

  *[Symbol.iterator]() {
    for (let index = 0; index < this.length; ++index) yield this.getItem(index);
  }
}
