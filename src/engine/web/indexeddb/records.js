// What requests do to the tables. A store's table maps keys to values. An index's maps its key followed by the
// record's to the length of the former. Table 0 has the key generators.
import { engine, throwDom } from "../storage/services.js";
import { indexKeysOf, injectKey } from "./key_paths.js";
import { EVERYTHING, spanOf } from "./key_range.js";
import { AFTER, decodeKey, toKey } from "./keys.js";

/** @import { IndexSchema, StoreSchema } from "./database.js" */
/** @import { Span } from "../storage/table.js" */
/** @import { Transaction } from "./transaction.js" */
/** What a query or a cursor goes through. @typedef {{transaction: Transaction, store: StoreSchema, index?: IndexSchema}} Source */
/** @typedef {{position: string, key: string, primaryKey: string}} Entry */

const GENERATORS = 0;
const MAX_GENERATED_KEY = 2 ** 53;

/** @param {Transaction} transaction @param {IndexSchema} index @param {string[]} keys @param {string} primaryKey */
function checkUnique(transaction, index, keys, primaryKey) {
  if (!index.unique) return;
  for (const key of keys) {
    const taken = transaction.table(index.id).first(spanOf(key));
    if (taken !== undefined && taken !== key + primaryKey)
      throwDom("ConstraintError", `The key already exists in the unique index "${index.name}".`);
  }
}

/** @param {Transaction} transaction @param {IndexSchema} index @param {string[]} keys @param {string} primaryKey */
function addToIndex(transaction, index, keys, primaryKey) {
  for (const key of keys) transaction.set(index.id, key + primaryKey, `${key.length}`);
}

/** @param {Transaction} transaction @param {StoreSchema} store @param {IndexSchema} index */
export function fillIndex(transaction, store, index) {
  for (const [primaryKey, bytes] of transaction.table(store.id).values) {
    const keys = indexKeysOf(engine.deserialize(bytes), index);
    checkUnique(transaction, index, keys, primaryKey);
    addToIndex(transaction, index, keys, primaryKey);
  }
}

/** @param {Transaction} transaction @param {StoreSchema} store as it was when the request was made @param {Span} span */
export function deleteRecords(transaction, store, span) {
  const removed = transaction.remove(store.id, span);
  if (span === EVERYTHING) return store.indexes.forEach((index) => transaction.remove(index.id, span));
  for (const [primaryKey, bytes] of store.indexes.length > 0 ? removed : []) {
    const value = engine.deserialize(bytes);
    for (const index of store.indexes)
      for (const key of indexKeysOf(value, index)) transaction.remove(index.id, spanOf(key + primaryKey));
  }
}

/**
 * https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
 * @param {Transaction} transaction @param {StoreSchema} store as it was when the request was made
 * @param {{key?: string, bytes: string, clone: unknown, overwrites: boolean}} record
 */
export function storeRecord(transaction, store, { key, bytes, clone, overwrites }) {
  const lastGenerated = Number(transaction.table(GENERATORS).values.get(`${store.id}.`) ?? 0);
  if (key === undefined) {
    if (lastGenerated >= MAX_GENERATED_KEY) throwDom("ConstraintError", "The key generator has run out of keys.");
    key = toKey(lastGenerated + 1);
    if (typeof store.keyPath === "string") {
      injectKey(clone, store.keyPath, lastGenerated + 1);
      bytes = engine.serialize(clone);
    }
  }
  const exists = transaction.table(store.id).values.has(key);
  if (exists && !overwrites) throwDom("ConstraintError", "The key already exists in the object store.");
  const indexKeys = store.indexes.map((index) => indexKeysOf(clone, index));
  for (const [i, index] of store.indexes.entries()) checkUnique(transaction, index, indexKeys[i], key);

  if (exists && store.indexes.length > 0) deleteRecords(transaction, store, spanOf(key));
  transaction.set(store.id, key, bytes);
  for (const [i, index] of store.indexes.entries()) addToIndex(transaction, index, indexKeys[i], key);
  const result = decodeKey(key);
  if (store.autoIncrement && typeof result === "number" && Math.floor(result) > lastGenerated)
    transaction.set(GENERATORS, `${store.id}.`, `${Math.min(Math.floor(result), MAX_GENERATED_KEY)}`);
  return result;
}

/** @param {Source} source */
export const tableOf = ({ transaction, store, index }) => transaction.table((index ?? store).id);

/** @param {Source} source @param {Entry} entry */
export const valueAt = ({ transaction, store }, { primaryKey }) =>
  engine.deserialize(transaction.table(store.id).values.get(primaryKey) ?? "");

/** The first entry of `span` that a cursor in `direction` meets.
 * @param {Source} source @param {Span} span @param {string} direction @returns {Entry | undefined} */
export function firstEntry(source, span, direction = "next") {
  const table = tableOf(source);
  let position = table.first(span, direction.startsWith("prev"));
  if (position === undefined) return undefined;
  if (!source.index) return { position, key: position, primaryKey: position };
  const key = position.slice(0, Number(table.values.get(position)));
  if (direction === "prevunique") position = table.first(spanOf(key)) ?? position;
  return { position, key, primaryKey: position.slice(key.length) };
}

/** What is left of `span` past `entry`. @param {Span} span @param {Entry} entry @param {string} direction @returns {Span} */
export function spanPast({ from, to }, entry, direction) {
  const passed = direction.endsWith("unique") ? entry.key : entry.position;
  return direction.startsWith("prev") ? { from, to: passed } : { from: passed + AFTER, to };
}

/** @param {Source} source @param {Span} span @param {string} direction @param {number} limit */
export function* entriesIn(source, span, direction, limit) {
  for (let entry; limit-- > 0 && (entry = firstEntry(source, span, direction)); ) {
    yield entry;
    span = spanPast(span, entry, direction);
  }
}
