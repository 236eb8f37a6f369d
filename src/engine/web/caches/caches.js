// https://w3c.github.io/ServiceWorker/#cache-objects
import { callHost, engine, illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand, makeInterface, toDictionary } from "../streams/idl.js";
import { CACHE_AREA, CacheEntries, matchesEntry, variedHeaders } from "./entries.js";

/** @import { Heads, RequestHead } from "./entries.js" */

/** @type {Brand<{name: string}>} */
const cacheNames = new Brand(() => Cache);
/** @type {(head: string, body: Blob | null) => Response} */
let restoreResponse;

/** @param {RequestInfo} input */
const toRequest = (input) => (input instanceof Request ? input : new Request(input));

/** @param {RequestInfo} input @returns {RequestHead} */
function headOf(input) {
  const { url, method, headers } = toRequest(input);
  return { url, method, headers: [...headers] };
}

/** @param {RequestInfo} input */
function storableHeadOf(input) {
  const head = headOf(input);
  if (head.method !== "GET" || !/^https?:/.test(head.url)) throw new TypeError("Only http and https GET requests can be cached.");
  return head;
}

/** @param {RequestHead} request @param {Response} given */
async function readEntry(request, given) {
  if (!(given instanceof Response)) throw new TypeError("The response is not a Response.");
  const { type, url, redirected, status, statusText, headers } = given;
  const response = { type, url, redirected, status, statusText, headers: [...headers] };
  if (status === 206 || variedHeaders(response).includes("*")) throw new TypeError("A partial response, or one with Vary: *, cannot be cached.");
  return { heads: { request, response }, body: given.body && (await given.blob()) };
}

/** https://w3c.github.io/ServiceWorker/#batch-cache-operations-algorithm
 * @param {string} name @param {{heads: Heads, body: Blob | null}[]} batch */
function storeAll(name, batch) {
  if (batch.some((a, i) => batch.some((b, j) => i !== j && matchesEntry(a.heads.request, b.heads, {}))))
    throwDom("InvalidStateError", "The same request is listed twice.");
  return CacheEntries.use(name, (entries) => {
    for (const { heads, body } of batch) {
      for (const old of entries.find(heads.request, {})) entries.remove(old);
      entries.add(heads, body);
    }
  });
}

/** @param {string} name @param {RequestInfo[]} inputs */
async function fetchAndStore(name, inputs) {
  const fetching = inputs.map(toRequest).map((request) => ({ request, head: storableHeadOf(request) }));
  const batch = fetching.map(async ({ request, head }) => {
    const response = await fetch(request);
    if (!response.ok) throw new TypeError(`The request for ${head.url} failed.`);
    return readEntry(head, response);
  });
  await storeAll(name, await Promise.all(batch));
}

/** @template T @param {string} name @param {RequestInfo | undefined} input @param {unknown} options
 * @param {(found: ReturnType<CacheEntries["find"]>, entries: CacheEntries) => T} steps */
function query(name, input, options, steps) {
  const head = input === undefined ? undefined : headOf(input);
  const { ignoreMethod, ignoreSearch, ignoreVary } = toDictionary(options, "The options");
  return CacheEntries.use(name, (entries) => steps(entries.find(head, { ignoreMethod, ignoreSearch, ignoreVary }), entries));
}

/** @param {string} name @param {RequestInfo | undefined} input @param {unknown} options */
const responsesIn = (name, input, options, limit = Infinity) =>
  query(name, input, options, (found, entries) =>
    found.slice(0, limit).map((entry) => restoreResponse(JSON.stringify(entry.response), entries.bodyOf(entry))),
  );

class Cache {
  constructor() {
    illegalConstructor();
  }

  /** @param {RequestInfo} request */
  async match(request, options = {}) {
    requireArguments(arguments, 1);
    return (await responsesIn(cacheNames.of(this).name, toRequest(request), options, 1))[0];
  }
  async matchAll(request = undefined, options = {}) {
    return Object.freeze(await responsesIn(cacheNames.of(this).name, request, options));
  }
  /** @param {RequestInfo} request */
  async add(request) {
    requireArguments(arguments, 1);
    await fetchAndStore(cacheNames.of(this).name, [request]);
  }
  /** @param {RequestInfo[]} requests */
  async addAll(requests) {
    await fetchAndStore(cacheNames.of(this).name, [...requests]);
  }
  /** @param {RequestInfo} request @param {Response} response */
  async put(request, response) {
    await storeAll(cacheNames.of(this).name, [await readEntry(storableHeadOf(request), response)]);
  }
  /** @param {RequestInfo} request */
  async delete(request, options = {}) {
    requireArguments(arguments, 1);
    return query(cacheNames.of(this).name, toRequest(request), options, (found, entries) => {
      for (const entry of found) entries.remove(entry);
      return found.length > 0;
    });
  }
  async keys(request = undefined, options = {}) {
    return query(cacheNames.of(this).name, request, options, (found) =>
      Object.freeze(found.map((entry) => new Request(entry.request.url, entry.request))),
    );
  }
}

/** @returns {Promise<string[]>} */
const listCaches = () =>
  new Promise((resolve, reject) =>
    callHost("records.list", { area: CACHE_AREA }, (error, { collections }) =>
      error ? reject(error) : resolve(collections.map((/** @type {{name: string}} */ each) => each.name)),
    ),
  );

class CacheStorage {
  constructor() {
    illegalConstructor();
  }

  /** @param {RequestInfo} request */
  async match(request, options = {}) {
    requireArguments(arguments, 1);
    const { cacheName } = toDictionary(options, "The options");
    for (const name of cacheName === undefined ? await listCaches() : [`${cacheName}`]) {
      const [response] = await responsesIn(name, toRequest(request), options, 1);
      if (response) return response;
    }
    return undefined;
  }
  /** @param {string} name */
  async has(name) {
    requireArguments(arguments, 1);
    return (await listCaches()).includes(`${name}`);
  }
  /** @param {string} name */
  async open(name) {
    requireArguments(arguments, 1);
    return CacheEntries.use(`${name}`, () => cacheNames.wrap({ name: `${name}` }), "create");
  }
  /** @param {string} name */
  async delete(name) {
    requireArguments(arguments, 1);
    return CacheEntries.use(`${name}`, (entries, exists) => exists, "delete");
  }
  keys() {
    return listCaches();
  }
}

/** @param {import("../storage/services.js").Natives & {restoreResponse: typeof restoreResponse}} natives */
export default function install(natives) {
  Object.assign(engine, natives);
  ({ restoreResponse } = natives);
  [Cache, CacheStorage].forEach(makeInterface);
  return { Cache, CacheStorage, storage: Object.create(CacheStorage.prototype) };
}
