// This realm's copy of a database or a cache. The host keeps the records; whoever holds the database's lock brings its copy
// up to date, works on it, and sends back what each transaction changed.
import { callHost, requestLock } from "./services.js";
import { Table } from "./table.js";

/** @import { HostLock } from "./services.js" */
/**
 * @typedef {object} Job
 * @property {number[] | null} scope ids of object stores, or null for the whole database
 * @property {boolean} writes
 * @property {(error: DOMException | null) => void} start
 */

/** @param {Job} a @param {Job} b */
const conflicts = (a, b) => (a.writes || b.writes) && (!a.scope || a.scope.some((id) => b.scope?.includes(id) ?? true));

export class Replica {
  /** @type {Map<string, Replica>} */
  static #all = new Map();

  /** Such as a database's schema; null if it does not exist. @type {string | null} */
  header = null;
  /** How the host knows it. */
  #id;
  #revision = -1;
  /** A record's key at the host is its table's id, a colon and its key in the table. @type {Map<number, Table>} */
  #tables = new Map();
  /** Whether each has started, oldest first. @type {Map<Job, boolean>} */
  #jobs = new Map();
  /** @type {HostLock | null} */
  #lock = null;
  #isCurrent = false;

  /** @param {string} area @param {string} name */
  constructor(area, name) {
    this.#id = { area, name };
  }

  /** @param {string} area @param {string} name */
  static of(area, name) {
    const replica = Replica.#all.get(`${area} ${name}`) ?? new Replica(area, name);
    Replica.#all.set(`${area} ${name}`, replica);
    return replica;
  }

  /** @param {number} id */
  table(id) {
    const table = this.#tables.get(id) ?? new Table();
    this.#tables.set(id, table);
    return table;
  }

  /** https://w3c.github.io/IndexedDB/#transaction-scheduling @param {Job} job */
  schedule(job) {
    this.#jobs.set(job, false);
    this.#lock ??= requestLock({ name: `${this.#id.area} ${this.#id.name}` }, (error) => (error ? this.#begin(error) : this.#load()));
    this.#startJobs();
  }

  /** @param {Job} job */
  finish(job) {
    this.#jobs.delete(job);
    this.#startJobs();
  }

  /**
   * @param {string} header @param {Map<number, Map<string, unknown>>} changed keys by table
   * @param {(error: DOMException | null) => void} done
   */
  write(header, changed, done) {
    const records = [...changed].flatMap(([id, keys]) =>
      [...keys.keys()].flatMap((key) => [`${id}:${key}`, this.table(id).values.get(key)]),
    );
    /** @param {DOMException | null} error @param {{revision: number}} result */
    const onWritten = (error, result) => {
      if (!error) [this.header, this.#revision] = [header, result.revision];
      done(error);
    };
    callHost("records.write", { ...this.#id, header }, onWritten, records);
  }

  /** @param {Map<number, Map<string, string | undefined>>} changed the earlier values, by table and key */
  revert(changed) {
    for (const [id, earlier] of changed) {
      const table = this.table(id);
      for (const [key, value] of earlier) {
        if (value === undefined) table.values.delete(key);
        else table.values.set(key, value);
      }
      table.sort();
    }
  }

  /** @param {(error: DOMException | null) => void} done */
  remove(done) {
    callHost("records.remove", this.#id, (error) => {
      if (!error) [this.header, this.#tables] = [null, new Map()];
      done(error);
    });
  }

  #load() {
    callHost("records.read", { ...this.#id, revision: this.#revision }, (error, result, records) => {
      if (!error && result.revision !== this.#revision) {
        [this.header, this.#revision] = [result.header, result.revision];
        this.#tables.clear();
        for (let i = 0; i < records.length; i += 2) {
          const colon = records[i].indexOf(":");
          this.table(Number(records[i].slice(0, colon))).values.set(records[i].slice(colon + 1), records[i + 1]);
        }
        for (const table of this.#tables.values()) table.sort();
      }
      this.#begin(error);
    });
  }

  /** @param {DOMException | null} error */
  #begin(error) {
    this.#isCurrent = true;
    if (!error) return this.#startJobs();
    const failed = [...this.#jobs.keys()];
    this.#jobs.clear();
    this.#startJobs();
    for (const job of failed) job.start(error);
  }

  #startJobs() {
    if (!this.#isCurrent) return;
    if (this.#jobs.size === 0) {
      this.#lock?.release();
      [this.#lock, this.#isCurrent] = [null, false];
    }
    /** @type {Job[]} */
    const earlier = [];
    for (const [job, hasStarted] of this.#jobs) {
      if (!hasStarted && !earlier.some((other) => conflicts(other, job))) {
        this.#jobs.set(job, true);
        job.start(null);
      }
      earlier.push(job);
    }
  }
}
