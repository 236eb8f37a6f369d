// https://w3c.github.io/IndexedDB/#factory-interface
import { callHost, engine, illegalConstructor, requestLock, requireArguments, throwDom } from "../storage/services.js";
import { Brand, toCount } from "../streams/idl.js";
import { AREA, Connection, connectionLock } from "./database.js";
import { toKey } from "./keys.js";
import { Replica } from "../storage/replica.js";
import { IDBVersionChangeEvent, PendingRequest } from "./request.js";
import { alter } from "./schema_changes.js";
import { Transaction } from "./transaction.js";

/** @import { Schema } from "./database.js" */
/** @import { Job } from "../storage/replica.js" */

/** @type {Brand<object>} */
export const factories = new Brand(() => IDBFactory);

/** An open or a delete. Those of one database take turns, in whichever tab or worker they are. */
class DatabaseRequest extends PendingRequest {
  #name;
  #turn;

  /** @param {string} name @param {(request: DatabaseRequest, schema: Schema) => void} steps */
  constructor(name, steps) {
    super(null, null);
    this.#name = name;
    const replica = Replica.of(AREA, name);
    /** @type {Job} */
    const reading = {
      scope: [],
      writes: false,
      start: (error) =>
        engine.queueTask(() => {
          replica.finish(reading);
          if (error) this.end(error);
          else steps(this, replica.header ? JSON.parse(replica.header) : { version: 0, lastId: 0, stores: [] });
        }),
    };
    this.#turn = requestLock({ name: `idb turn ${name}` }, (error) => (error ? this.end(error) : replica.schedule(reading)));
  }

  /** @param {DOMException | null} error @param {unknown} [result] @param {Event} [event] */
  end(error, result, event) {
    this.#turn.release();
    if (error) this.fail(error);
    else this.succeed(result, event);
  }

  /** Asks the other connections to close. @param {{oldVersion: number, newVersion: number | null}} versions @param {() => void} steps */
  whenAlone(versions, steps) {
    let isBlocked = false;
    const onDeclined = () => {
      if (!isBlocked) engine.fire(this.object, new IDBVersionChangeEvent("blocked", versions));
      isBlocked = true;
    };
    /** @param {DOMException | null} error */
    const onGranted = (error) => {
      // Nobody can connect meanwhile, since it is this request's turn.
      lock.release();
      if (error) this.end(error);
      else steps();
    };
    const lock = requestLock({ name: connectionLock(this.#name), note: JSON.stringify(versions) }, onGranted, { onDeclined });
  }

  /** https://w3c.github.io/IndexedDB/#opening @param {Schema} schema */
  open(schema, version = schema.version || 1) {
    if (version < schema.version)
      return this.end(new DOMException(`Version ${version} is below the database's, ${schema.version}.`, "VersionError"));
    if (version === schema.version) return this.end(null, new Connection(this.#name, schema).object);
    const versions = { oldVersion: schema.version, newVersion: version };
    this.whenAlone(versions, () => {
      const connection = new Connection(this.#name, schema);
      /** @type {Job} */
      const upgrading = {
        scope: null,
        writes: true,
        start: (error) => engine.queueTask(() => this.#upgrade(connection, versions, upgrading, error)),
      };
      connection.replica.schedule(upgrading);
    });
  }

  /** https://w3c.github.io/IndexedDB/#upgrade-a-database @param {Connection} connection
   * @param {{oldVersion: number, newVersion: number}} versions @param {Job} job @param {DOMException | null} error */
  #upgrade(connection, versions, job, error) {
    /** @param {DOMException | null} failure */
    const finish = (failure) => {
      connection.replica.finish(job);
      if (failure) connection.close();
      this.end(failure, connection.object);
    };
    if (error) return finish(error);
    const upgrade = new Transaction(connection, null, "versionchange");
    this.transaction = connection.upgrade = upgrade;
    alter(upgrade, connection.schema, { version: versions.newVersion });
    upgrade.onEnd = (hasCommitted) => {
      this.transaction = null;
      if (!hasCommitted) [this.isDone, this.result] = [false, undefined];
      const failure = new DOMException(hasCommitted ? "The connection was closed." : "The upgrade was aborted.", "AbortError");
      engine.queueTask(() => finish(hasCommitted && !connection.isClosing ? null : failure));
    };
    upgrade.dispatch(() => this.succeed(connection.object, new IDBVersionChangeEvent("upgradeneeded", versions)));
    upgrade.start(null);
  }

  /** https://w3c.github.io/IndexedDB/#deleting-a-database @param {Schema} schema */
  delete(schema) {
    const versions = { oldVersion: schema.version, newVersion: null };
    const done = (/** @type {DOMException | null} */ error) =>
      this.end(error, undefined, new IDBVersionChangeEvent("success", versions));
    this.whenAlone(versions, () => {
      const replica = Replica.of(AREA, this.#name);
      /** @param {DOMException | null} error */
      const finish = (error) => (replica.finish(job), done(error));
      /** @type {Job} */
      const job = { scope: null, writes: true, start: (error) => (error ? done(error) : replica.remove(finish)) };
      replica.schedule(job);
    });
  }
}

/** @param {object} factory */
function checkAllowed(factory) {
  factories.of(factory);
  if (!engine.hasStorage()) throwDom("SecurityError", "An opaque origin has no storage.");
}

export class IDBFactory {
  constructor() {
    illegalConstructor();
  }

  /** @param {string} name */
  open(name, version = undefined) {
    requireArguments(arguments, 1);
    const wanted = version === undefined ? undefined : toCount(version, "The version");
    if (wanted === 0) throw new TypeError("The version must not be 0.");
    checkAllowed(this);
    return new DatabaseRequest(`${name}`, (request, schema) => request.open(schema, wanted)).object;
  }

  /** @param {string} name */
  deleteDatabase(name) {
    requireArguments(arguments, 1);
    checkAllowed(this);
    return new DatabaseRequest(`${name}`, (request, schema) => request.delete(schema)).object;
  }

  databases() {
    return new Promise((resolve, reject) => {
      checkAllowed(this);
      /** @param {{name: string, header: string}} collection */
      const describe = ({ name, header }) => ({ name, version: JSON.parse(header).version });
      callHost("records.list", { area: AREA }, (error, result) => (error ? reject(error) : resolve(result.collections.map(describe))));
    });
  }

  /** @param {unknown} first @param {unknown} second */
  cmp(first, second) {
    factories.of(this);
    requireArguments(arguments, 2);
    const [a, b] = [toKey(first), toKey(second)];
    return a < b ? -1 : Number(a > b);
  }
}
