// https://html.spec.whatwg.org/#the-domstringlist-interface
import { illegalConstructor, requireArguments } from "../storage/services.js";
import { Brand } from "../streams/idl.js";

/** @type {Brand<string[]>} */
const stringLists = new Brand(() => DOMStringList);

export class DOMStringList {
  constructor() {
    illegalConstructor();
  }

  get length() {
    return stringLists.of(this).length;
  }
  /** @param {number} index */
  item(index) {
    requireArguments(arguments, 1);
    return stringLists.of(this)[index >>> 0] ?? null;
  }
  /** @param {string} text */
  contains(text) {
    requireArguments(arguments, 1);
    return stringLists.of(this).includes(`${text}`);
  }
}

Object.defineProperty(DOMStringList.prototype, Symbol.iterator, {
  value: Array.prototype.values,
  writable: true,
  configurable: true,
});

/** @param {{name: string}[]} items */
export function sortedNames(items) {
  const names = items.map((item) => item.name).sort();
  const list = stringLists.wrap(names);
  names.forEach((value, index) => Object.defineProperty(list, index, { value, enumerable: true, configurable: true }));
  return list;
}
