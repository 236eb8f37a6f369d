// A matrix is 16 numbers, column by column: m11, m12, … m44.
// https://drafts.csswg.org/css-transforms-2/#mathematical-description

export const identity = () => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Where a, b, c, d, e and f are. */
export const flatPlaces = [0, 1, 4, 5, 12, 13];

/** @param {number[]} six */
export const unflattened = ([a, b, c, d, e, f]) => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1];

/** @param {number[]} matrix */
export const isFlat = (matrix) => identity().every((value, at) => flatPlaces.includes(at) || matrix[at] === value);

/** @param {number[]} m @param {number[]} vector */
export const applied = (m, [x, y, z, w]) => [0, 1, 2, 3].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12] * w);

/** `inner` applies first. @param {number[]} outer @param {number[]} inner */
export const product = (outer, inner) => [0, 4, 8, 12].flatMap((at) => applied(outer, inner.slice(at, at + 4)));

/** @param {number} x @param {number} y @param {number} z */
export const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** @param {number} x @param {number} y @param {number} z */
export const scaling = (x, y, z) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180;

/** Exact at right angles. @param {number} degrees */
const sine = (degrees) => (degrees % 90 === 0 ? Math.round(Math.sin(radians(degrees))) + 0 : Math.sin(radians(degrees)));

/** @param {number} x @param {number} y in degrees */
export const skewing = (x, y) => unflattened([1, Math.tan(radians(y)), Math.tan(radians(x)), 1, 0, 0]);

/** @param {number[]} axis @param {number} degrees */
export function rotation(axis, degrees) {
  const length = Math.hypot(...axis);
  if (length === 0) return identity();
  const [x, y, z] = axis.map((part) => part / length);
  const sin = sine(degrees);
  const cos = degrees % 90 === 0 ? sine(degrees + 90) : Math.cos(radians(degrees));
  const diagonal = (/** @type {number} */ part) => part * part + cos * (1 - part * part);
  const rest = 1 - cos;
  return [
    ...[diagonal(x), x * y * rest + z * sin, x * z * rest - y * sin, 0],
    ...[x * y * rest - z * sin, diagonal(y), y * z * rest + x * sin, 0],
    ...[x * z * rest + y * sin, y * z * rest - x * sin, diagonal(z), 0],
    ...[0, 0, 0, 1],
  ];
}

/** Null if there is none. @param {number[]} matrix */
export function inverted(matrix) {
  /** @param {number} column @param {number} row */
  function cofactor(column, row) {
    const [a, b, c, d, e, f, g, h, i] = matrix.filter((_, at) => at >> 2 !== column && at % 4 !== row);
    return (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) * ((column + row) % 2 ? -1 : 1);
  }
  const determinant = [0, 1, 2, 3].reduce((sum, row) => sum + matrix[row] * cofactor(0, row), 0);
  if (determinant === 0 || !Number.isFinite(determinant)) return null;
  return matrix.map((_, at) => cofactor(at % 4, at >> 2) / determinant + 0);
}
