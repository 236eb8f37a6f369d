// https://drafts.csswg.org/geometry/#DOMQuad
export class DOMQuad {
  #corners;

  constructor(p1 = {}, p2 = {}, p3 = {}, p4 = {}) {
    this.#corners = [p1, p2, p3, p4].map((point) => DOMPoint.fromPoint(point));
  }

  static fromRect(other = {}) {
    const { x, y, width, height } = DOMRect.fromRect(other);
    return new DOMQuad({ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height });
  }

  /** @param {DOMQuadInit | null} other */
  static fromQuad(other = {}) {
    return new DOMQuad(other?.p1, other?.p2, other?.p3, other?.p4);
  }

  get p1() {
    return this.#corners[0];
  }

  get p2() {
    return this.#corners[1];
  }

  get p3() {
    return this.#corners[2];
  }

  get p4() {
    return this.#corners[3];
  }

  getBounds() {
    const [xs, ys] = [this.#corners.map(({ x }) => x), this.#corners.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
  }

  toJSON() {
    return Object.fromEntries(this.#corners.map((point, at) => [`p${at + 1}`, point]));
  }
}
