// Names and literals as C++ spells them.

const reserved = new Set(
  `and assert auto break case catch char class concept const continue default delete do double else enum explicit
   export float for friend goto if inline int interface long namespace new not operator or private protected public
   register requires return short signed static struct switch template this throw try union using virtual void
   while`.split(/\s+/),
);

/** @param {string} name */
export function snakeCase(name) {
  return name
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1_$2")
    .replaceAll("-", "_")
    .toLowerCase();
}

/** @param {string} name */
export function cppName(name) {
  const snake = snakeCase(name);
  return reserved.has(snake) ? `${snake}_` : snake;
}

/** @param {string} text */
export function quote(text) {
  return JSON.stringify(text);
}

/** @param {Iterable<string>} headers */
export function includes(headers) {
  return [...new Set(headers)].sort().map((header) => `#include "${header}"`).join("\n");
}
