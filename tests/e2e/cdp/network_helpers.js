// What the tests of the Network and Fetch domains share.
/** Keeps Chromium from asking for /favicon.ico. */
export const noIcon = `<link rel="icon" href="data:,">`;
export const base64 = (text) => Buffer.from(text).toString("base64");
export const pick = (object, ...keys) => object && Object.fromEntries(keys.map((key) => [key, object[key]]));
export const lowerCased = (headers) => Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/** An expression for what a fetch gives: its status and text, or "failed". */
export const fetched = (url, init = {}) =>
  `fetch(${JSON.stringify(url)}, ${JSON.stringify(init)}).then(async (answer) => [answer.status, await answer.text()]).catch(() => "failed")`;

/** The request that /echo received. */
export const echoed = (page, init = {}) => page.evaluate(`fetch("/echo", ${JSON.stringify(init)}).then((answer) => answer.json())`);

/** A second session with the scenario's page. */
export const attachAgain = async (page) => (await page.setUp("Target.attachToTarget", { targetId: page.targetId, flatten: true }, null)).sessionId;

/** The events of these domains from now on, as `{method, params}`. */
export function collect(page, prefix) {
  const events = [];
  page.socket.on("message", ({ id, method, params }) => id === undefined && method.startsWith(prefix) && events.push({ method, params }));
  return events;
}
