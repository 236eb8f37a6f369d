/** From `from` up to, but without, `to`. @typedef {{from: string, to: string}} Span */

/** Entries in the order of their keys. */
export class Table {
  /** @type {string[]} */
  keys = [];
  /** @type {Map<string, string>} */
  values = new Map();

  /** The position of the first key that is not below `key`. @param {string} key */
  find(key) {
    let [low, high] = [0, this.keys.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** @param {Span} span */
  count({ from, to }) {
    return this.find(to) - this.find(from);
  }

  /** @param {Span} span @param {boolean} [fromEnd] @returns {string | undefined} */
  first({ from, to }, fromEnd = false) {
    const key = this.keys[fromEnd ? this.find(to) - 1 : this.find(from)];
    return key >= from && key < to ? key : undefined;
  }

  /** @param {string} key @param {string} value */
  set(key, value) {
    if (!this.values.has(key)) this.keys.splice(this.find(key), 0, key);
    this.values.set(key, value);
  }

  /** @param {Span} span @returns {[string, string][]} what was removed */
  remove(span) {
    return this.keys.splice(this.find(span.from), this.count(span)).map((key) => {
      const value = this.values.get(key) ?? "";
      this.values.delete(key);
      return [key, value];
    });
  }

  /** Call it after changing `values` directly. */
  sort() {
    this.keys = [...this.values.keys()].sort();
  }
}
