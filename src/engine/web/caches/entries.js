// A cache's requests and responses. Table 0 has each entry's heads, as JSON, and table 1 its body.
import { Replica } from "../storage/replica.js";
import { engine, throwDom } from "../storage/services.js";

/** @import { Job } from "../storage/replica.js" */
/** @typedef {{url: string, method: string, headers: [string, string][]}} RequestHead */
/** @typedef {Pick<Response, "type" | "url" | "redirected" | "status" | "statusText"> & {headers: [string, string][]}} ResponseHead */
/** @typedef {{request: RequestHead, response: ResponseHead}} Heads */

export const CACHE_AREA = "caches";
const [HEADS, BODIES] = [0, 1];

/** @param {{headers: [string, string][]}} head @param {string} name */
const headerOf = ({ headers }, name) => headers.find(([each]) => each === name)?.[1];

/** @param {{headers: [string, string][]}} response */
export const variedHeaders = (response) =>
  (headerOf(response, "vary") ?? "").split(",").map((name) => name.trim().toLowerCase());

/** https://w3c.github.io/ServiceWorker/#request-matches-cached-item-algorithm
 * @param {RequestHead} query @param {Heads} entry @param {CacheQueryOptions} options */
export function matchesEntry(query, { request, response }, { ignoreMethod, ignoreSearch, ignoreVary }) {
  const essence = (/** @type {string} */ url) => url.split(ignoreSearch ? /[?#]/ : "#")[0];
  if ((query.method !== "GET" && !ignoreMethod) || essence(query.url) !== essence(request.url)) return false;
  return ignoreVary || variedHeaders(response).every((name) => headerOf(query, name) === headerOf(request, name));
}

export class CacheEntries {
  #replica;
  /** @type {Map<number, Map<string, string | undefined>>} */
  #changed = new Map([HEADS, BODIES].map((id) => [id, new Map()]));

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
  }

  /** Oldest first. @param {RequestHead | undefined} query @param {CacheQueryOptions} options @returns {(Heads & {key: string})[]} */
  find(query, options) {
    const { keys, values } = this.#replica.table(HEADS);
    const all = keys.map((key) => ({ key, ...JSON.parse(engine.deserialize(values.get(key) ?? "")) }));
    return all.filter((entry) => !query || matchesEntry(query, entry, options));
  }

  /** @param {{key: string}} entry @returns {Blob | null} */
  bodyOf({ key }) {
    return engine.deserialize(this.#replica.table(BODIES).values.get(key) ?? "");
  }

  /** @param {Heads} heads @param {Blob | null} body */
  add(heads, body) {
    const key = `${Number(this.#replica.table(HEADS).keys.at(-1) ?? 0) + 1}`.padStart(16, "0");
    this.#change(BODIES, key, engine.serialize(body));
    this.#change(HEADS, key, engine.serialize(JSON.stringify(heads)));
  }

  /** @param {{key: string}} entry */
  remove({ key }) {
    for (const id of [HEADS, BODIES]) this.#change(id, key, undefined);
  }

  /** @param {number} id @param {string} key @param {string | undefined} value */
  #change(id, key, value) {
    const [table, earlier] = [this.#replica.table(id), this.#changed.get(id)];
    if (!earlier?.has(key)) earlier?.set(key, table.values.get(key));
    if (value === undefined) table.remove({ from: key, to: `${key}\0` });
    else table.set(key, value);
  }

  /**
   * Runs `steps` while nobody else uses the cache, and stores what they change.
   * @template T @param {string} name @param {(entries: CacheEntries, exists: boolean) => T} steps
   * @param {"create" | "delete"} [fate] @returns {Promise<T>}
   */
  static async use(name, steps, fate) {
    const replica = Replica.of(CACHE_AREA, name);
    const entries = new CacheEntries(replica);
    /** @type {Job} */
    const job = { scope: null, writes: true, start: () => {} };
    /** @param {(done: Job["start"]) => void} begin */
    const finished = (begin) => new Promise((resolve, reject) => begin((error) => (error ? reject(error) : resolve(null))));
    try {
      await finished((start) => replica.schedule(Object.assign(job, { start })));
      const exists = replica.header !== null;
      const result = steps(entries, exists);
      const hasChanged = Boolean(entries.#changed.get(HEADS)?.size);
      if (hasChanged && !exists) throwDom("NotFoundError", "The cache has been deleted.");
      if (fate === "delete") await finished((done) => replica.remove(done));
      else if (hasChanged || (fate === "create" && !exists)) await finished((done) => replica.write("", entries.#changed, done));
      return result;
    } catch (error) {
      replica.revert(entries.#changed);
      throw error;
    } finally {
      replica.finish(job);
    }
  }
}
