// https://w3c.github.io/IndexedDB/#database-interface
import { engine, illegalConstructor, requestLock, requireArguments, throwDom } from "../storage/services.js";
import { Brand, toDictionary, toEnum } from "../streams/idl.js";
import { checkKeyPath, toStrings } from "./key_paths.js";
import { storeHandle } from "./object_store.js";
import { Replica } from "../storage/replica.js";
import { IDBVersionChangeEvent } from "./request.js";
import { addStore, checkUnused, checkUpgrading, findNamed, removeStore } from "./schema_changes.js";
import { sortedNames } from "./string_list.js";
import { Transaction } from "./transaction.js";

/** @import { KeyPath } from "./key_paths.js" */
/**
 * Profiles hold a schema as JSON. An id names a table.
 * @typedef {{id: number, name: string, keyPath: KeyPath, unique: boolean, multiEntry: boolean, isDeleted?: boolean}} IndexSchema
 * @typedef {{id: number, name: string, keyPath: KeyPath | null, autoIncrement: boolean, indexes: IndexSchema[],
 *   isDeleted?: boolean}} StoreSchema
 * @typedef {{version: number, lastId: number, stores: StoreSchema[]}} Schema
 */

export const AREA = "indexeddb";

/** @type {Brand<Connection>} */
const connections = new Brand(() => IDBDatabase);

/** Every connection shares this lock, so whoever wants it alone asks them to close. @param {string} name */
export const connectionLock = (name) => `idb connections ${name}`;

export class Connection {
  isClosing = false;
  /** @type {Transaction | null} */
  upgrade = null;
  /** Those that have not ended. @type {Set<Transaction>} */
  transactions = new Set();
  #lock;

  /** @param {string} name @param {Schema} schema */
  constructor(name, schema) {
    this.object = engine.createTarget(IDBDatabase.prototype)[0];
    connections.bind(this.object, this);
    this.name = name;
    this.schema = schema;
    this.lastIdAtOpening = schema.lastId;
    this.replica = Replica.of(AREA, name);
    const onNote = (/** @type {string} */ versions) => this.#askToClose(JSON.parse(versions));
    this.#lock = requestLock({ name: connectionLock(name), shared: true }, () => {}, { onNote });
  }

  /** @param {object} versions */
  #askToClose(versions) {
    if (!this.isClosing) engine.fire(this.object, new IDBVersionChangeEvent("versionchange", versions));
    if (!this.isClosing) this.#lock.decline();
  }

  close() {
    if (!this.isClosing && this.transactions.size === 0) this.#lock.release();
    this.isClosing = true;
  }

  /** @param {Transaction} ended */
  forget(ended) {
    this.transactions.delete(ended);
    if (this.upgrade === ended) this.upgrade = null;
    if (this.isClosing && this.transactions.size === 0) this.#lock.release();
  }

  activeUpgrade() {
    checkUpgrading(this.upgrade);
    this.upgrade.checkActive();
    return this.upgrade;
  }
}

export class IDBDatabase extends EventTarget {
  constructor() {
    super();
    illegalConstructor();
  }

  get name() {
    return connections.of(this).name;
  }
  get version() {
    return connections.of(this).schema.version;
  }
  get objectStoreNames() {
    return sortedNames(connections.of(this).schema.stores);
  }

  /** @param {unknown} storeNames */
  transaction(storeNames, mode = "readonly", options = {}) {
    const connection = connections.of(this);
    requireArguments(arguments, 1);
    const names = [toStrings(storeNames)].flat();
    mode = toEnum(mode, ["readonly", "readwrite", "versionchange"], "The mode");
    const { durability = "default" } = toDictionary(options, "The options");
    const checkedDurability = toEnum(durability, ["default", "strict", "relaxed"], "The durability");
    if (connection.upgrade) throwDom("InvalidStateError", "The database is being upgraded.");
    if (connection.isClosing) throwDom("InvalidStateError", "The database connection is closing.");
    const scope = names.map((name) => findNamed(connection.schema.stores, name).id);
    if (scope.length === 0) throwDom("InvalidAccessError", "The transaction needs an object store.");
    if (mode === "versionchange") throw new TypeError("The mode must be readonly or readwrite");
    const transaction = new Transaction(connection, scope, mode, checkedDurability);
    connection.replica.schedule(transaction);
    return transaction.object;
  }

  close() {
    connections.of(this).close();
  }

  /** @param {string} name */
  createObjectStore(name, options = {}) {
    const connection = connections.of(this);
    requireArguments(arguments, 1);
    const { autoIncrement, keyPath: givenPath } = toDictionary(options, "The options");
    const keyPath = givenPath == null ? null : toStrings(givenPath);
    const definition = { name: `${name}`, keyPath, autoIncrement: Boolean(autoIncrement) };
    const upgrade = connection.activeUpgrade();
    if (keyPath !== null) checkKeyPath(keyPath);
    checkUnused(connection.schema.stores, definition.name);
    if (autoIncrement && (keyPath === "" || Array.isArray(keyPath)))
      throwDom("InvalidAccessError", "A key generator needs one key path that is not empty.");
    return storeHandle(upgrade, addStore(upgrade, definition));
  }

  /** @param {string} name */
  deleteObjectStore(name) {
    const connection = connections.of(this);
    requireArguments(arguments, 1);
    removeStore(connection.activeUpgrade(), findNamed(connection.schema.stores, `${name}`));
  }
}
