// What the mock providers check requests with. A failed check becomes an HTTP 400, as at a real provider.
import assert from "node:assert/strict";

/** Asserts that an object has the `required` keys, and none but those and the `optional`. */
export function hasKeys(object, required, optional = "") {
  const [needed, allowed] = [required, optional].map((names) => names.split(" ").filter(Boolean));
  for (const key of needed) assert.ok(object?.[key] !== undefined, `${key} is missing`);
  for (const key of Object.keys(object)) assert.ok([...needed, ...allowed].includes(key), `${key} is not a known field`);
}

export function isOneOf(value, choices) {
  assert.ok(choices.split(" ").includes(value), `${value} is not one of ${choices}`);
}

/** Text in two parts, so that a reader must join them. */
export const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

export const serverSent = (event, name) => `${name ? `event: ${name}\r\n` : ""}data: ${JSON.stringify(event)}\r\n\r\n`;

/** Stands for reasoning that must come back with the calls that it led to. */
export const signatureFor = (calls) => `signed-${calls[0]?.id}`;
