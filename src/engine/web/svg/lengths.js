// https://svgwg.org/svg2-draft/types.html#InterfaceSVGLength
import { Brand } from "../streams/idl.js";

/** Where a value's text is kept. `pixelsPer` sizes the units that depend on an element.
 * @typedef {{read: () => string, write: (text: string) => void, pixelsPer?: (unit: string) => number}} Source */

/** @type {Brand<Source>} */
export const lengths = new Brand(() => SVGLength);

// In the order of their constants, from 1.
export const lengthTypes = ["NUMBER", "PERCENTAGE", "EMS", "EXS", "PX", "CM", "MM", "IN", "PT", "PC"];
const lengthUnits = ["", "%", "em", "ex", "px", "cm", "mm", "in", "pt", "pc"];
/** @type {Record<string, number>} */
const fixedSizes = { "": 1, px: 1, cm: 96 / 2.54, mm: 96 / 25.4, in: 96, pt: 96 / 72, pc: 16 };

/** @param {string} text */
function parseLength(text) {
  const [, number, unit = ""] = /^\s*([+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?)(\S*)\s*$/i.exec(text) ?? [];
  return number && lengthUnits.includes(unit.toLowerCase()) ? { number: Math.fround(+number), unit: unit.toLowerCase() } : null;
}

/** @param {SVGLength} length */
const partsOf = (length) => parseLength(lengths.of(length).read()) ?? { number: 0, unit: "" };

/** @param {SVGLength} length @param {string} unit */
function sizeOfUnit(length, unit) {
  const size = fixedSizes[unit] ?? lengths.of(length).pixelsPer?.(unit);
  if (!Number.isFinite(size)) throw new DOMException("Could not resolve relative length.", "NotSupportedError");
  return size;
}

/** @param {number} type */
function unitOfType(type) {
  if (!(type - 1 in lengthUnits)) throw new DOMException(`There is no unit type ${type}.`, "NotSupportedError");
  return lengthUnits[type - 1];
}

/** As an attribute shows a number. @param {unknown} value */
export function svgNumber(value) {
  if (!Number.isFinite(Number(value))) throw new TypeError("The provided float value is non-finite.");
  return +Number(value).toPrecision(6);
}

export class SVGLength {
  constructor() {
    throw new TypeError("Illegal constructor");
  }

  get unitType() {
    return lengthUnits.indexOf(partsOf(this).unit) + 1;
  }

  get value() {
    const { number, unit } = partsOf(this);
    return Math.fround(number * sizeOfUnit(this, unit));
  }

  set value(pixels) {
    lengths.of(this).write(`${svgNumber(pixels)}`);
  }

  get valueInSpecifiedUnits() {
    return partsOf(this).number;
  }

  set valueInSpecifiedUnits(number) {
    this.newValueSpecifiedUnits(this.unitType, number);
  }

  get valueAsString() {
    const { number, unit } = partsOf(this);
    return `${svgNumber(number)}${unit}`;
  }

  set valueAsString(text) {
    if (!parseLength(`${text}`)) throw new DOMException(`'${text}' is not a length.`, "SyntaxError");
    lengths.of(this).write(`${text}`);
  }

  /** @param {number} type @param {number} number */
  newValueSpecifiedUnits(type, number) {
    lengths.of(this).write(`${svgNumber(number)}${unitOfType(type)}`);
  }

  /** @param {number} type */
  convertToSpecifiedUnits(type) {
    this.newValueSpecifiedUnits(type, this.value / sizeOfUnit(this, unitOfType(type)));
  }
}
