// https://w3c.github.io/IndexedDB/#object-store-interface and https://w3c.github.io/IndexedDB/#index-interface
import { engine, illegalConstructor, requireArguments, throwDom } from "../storage/services.js";
import { Brand, toDictionary } from "../streams/idl.js";
import { canInjectKey, checkKeyPath, evaluateKeyPath, exposeKeyPath, MISSING, toStrings } from "./key_paths.js";
import { EVERYTHING, toSpan } from "./key_range.js";
import { encodeKey, toKey } from "./keys.js";
import { checkExists, checkReadable } from "./queries.js";
import { deleteRecords, storeRecord } from "./records.js";
import { addIndex, checkUnused, checkUpgrading, findNamed, removeIndex, rename } from "./schema_changes.js";
import { sortedNames } from "./string_list.js";

/** @import { IndexSchema, StoreSchema } from "./database.js" */
/** @import { KeyPath } from "./key_paths.js" */
/** @import { Source } from "./records.js" */
/** @import { Transaction } from "./transaction.js" */

/** @type {Brand<Source & {keyPath: KeyPath | null}>} */
export const storeHandles = new Brand(() => IDBObjectStore);
/** @type {Brand<Source & {index: IndexSchema, keyPath: KeyPath | null}>} */
export const indexHandles = new Brand(() => IDBIndex);

/** @param {Transaction} transaction @param {StoreSchema} store */
export function storeHandle(transaction, store) {
  if (!transaction.handles.has(store))
    transaction.handles.set(store, storeHandles.wrap({ transaction, store, keyPath: exposeKeyPath(store.keyPath) }));
  return transaction.handles.get(store);
}

/** @param {Source} source @param {IndexSchema} index */
function indexHandle({ transaction, store }, index) {
  if (!transaction.handles.has(index))
    transaction.handles.set(index, indexHandles.wrap({ transaction, store, index, keyPath: exposeKeyPath(index.keyPath) }));
  return transaction.handles.get(index);
}

/** The store as it is now, since an upgrade may change its indexes before a request runs. @param {object} handle */
function writableStore(handle) {
  const source = storeHandles.of(handle);
  checkExists(source);
  source.transaction.checkWritable();
  return { transaction: source.transaction, store: { ...source.store } };
}

/** Undefined if the key will be generated. @param {StoreSchema} store @param {KeyPath} keyPath @param {unknown} clone */
function inlineKey(store, keyPath, clone) {
  const found = evaluateKeyPath(clone, keyPath);
  if (found !== MISSING) return encodeKey(found) ?? throwDom("DataError", "The key path gives a value that is not a valid key.");
  if (store.autoIncrement && canInjectKey(clone, `${keyPath}`)) return undefined;
  return throwDom("DataError", "The key path gives no value.");
}

/** https://w3c.github.io/IndexedDB/#add-or-put
 * @param {object} handle @param {unknown} value @param {unknown} givenKey @param {boolean} overwrites */
function addOrPut(handle, value, givenKey, overwrites) {
  const { transaction, store } = writableStore(handle);
  const { keyPath } = store;
  if (keyPath !== null && givenKey !== undefined) throwDom("DataError", "The object store has a key path, and a key was given.");
  if (keyPath === null && givenKey === undefined && !store.autoIncrement)
    throwDom("DataError", "The object store has no key path and no key generator, and no key was given.");
  let key = givenKey === undefined ? undefined : toKey(givenKey);
  const bytes = transaction.serialize(value);
  transaction.checkActive();
  const clone = keyPath !== null || store.indexes.length > 0 ? engine.deserialize(bytes) : undefined;
  if (keyPath !== null) key = inlineKey(store, keyPath, clone);
  return transaction.request(handle, () => storeRecord(transaction, store, { key, bytes, clone, overwrites }));
}

export class IDBObjectStore {
  constructor() {
    illegalConstructor();
  }

  get name() {
    return storeHandles.of(this).store.name;
  }
  set name(value) {
    const source = storeHandles.of(this);
    const name = `${value}`;
    checkExists(source);
    checkUpgrading(source.transaction);
    source.transaction.checkActive();
    rename(source.transaction, source.transaction.stores, source.store, name);
  }
  get keyPath() {
    return storeHandles.of(this).keyPath;
  }
  get indexNames() {
    return sortedNames(storeHandles.of(this).store.indexes);
  }
  get transaction() {
    return storeHandles.of(this).transaction.object;
  }
  get autoIncrement() {
    return storeHandles.of(this).store.autoIncrement;
  }

  /** @param {unknown} value */
  put(value, key = undefined) {
    requireArguments(arguments, 1);
    return addOrPut(this, value, key, true);
  }

  /** @param {unknown} value */
  add(value, key = undefined) {
    requireArguments(arguments, 1);
    return addOrPut(this, value, key, false);
  }

  /** @param {unknown} query */
  delete(query) {
    requireArguments(arguments, 1);
    const { transaction, store } = writableStore(this);
    const span = toSpan(query, true);
    return transaction.request(this, () => deleteRecords(transaction, store, span));
  }

  clear() {
    const { transaction, store } = writableStore(this);
    return transaction.request(this, () => deleteRecords(transaction, store, EVERYTHING));
  }

  /** @param {string} name */
  index(name) {
    const source = storeHandles.of(this);
    requireArguments(arguments, 1);
    checkExists(source);
    source.transaction.checkUnfinished();
    return indexHandle(source, findNamed(source.store.indexes, `${name}`));
  }

  /** @param {string} name @param {unknown} keyPath */
  createIndex(name, keyPath, options = {}) {
    const source = storeHandles.of(this);
    requireArguments(arguments, 2);
    const { multiEntry, unique } = toDictionary(options, "The options");
    const definition = { name: `${name}`, keyPath: toStrings(keyPath), multiEntry: Boolean(multiEntry), unique: Boolean(unique) };
    checkUpgrading(source.transaction);
    checkReadable(source);
    checkUnused(source.store.indexes, definition.name);
    checkKeyPath(definition.keyPath);
    if (multiEntry && Array.isArray(definition.keyPath))
      throwDom("InvalidAccessError", "A multiEntry index cannot have several key paths.");
    return indexHandle(source, addIndex(source.transaction, source.store, definition));
  }

  /** @param {string} name */
  deleteIndex(name) {
    const source = storeHandles.of(this);
    requireArguments(arguments, 1);
    checkUpgrading(source.transaction);
    checkReadable(source);
    removeIndex(source.transaction, source.store, findNamed(source.store.indexes, `${name}`));
  }
}

export class IDBIndex {
  constructor() {
    illegalConstructor();
  }

  get name() {
    return indexHandles.of(this).index.name;
  }
  set name(value) {
    const source = indexHandles.of(this);
    const name = `${value}`;
    checkUpgrading(source.transaction);
    source.transaction.checkActive();
    checkExists(source);
    rename(source.transaction, source.store.indexes, source.index, name);
  }
  get objectStore() {
    const { transaction, store } = indexHandles.of(this);
    return storeHandle(transaction, store);
  }
  get keyPath() {
    return indexHandles.of(this).keyPath;
  }
  get multiEntry() {
    return indexHandles.of(this).index.multiEntry;
  }
  get unique() {
    return indexHandles.of(this).index.unique;
  }
}
