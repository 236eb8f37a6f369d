// What an upgrade does to a connection's schema. Script sees each change at once; the records follow in the
// order of the transaction's requests.
import { throwDom } from "../storage/services.js";
import { EVERYTHING } from "./key_range.js";
import { deleteRecords, fillIndex } from "./records.js";

/** @import { IndexSchema, StoreSchema } from "./database.js" */
/** @import { Transaction } from "./transaction.js" */

/** Until the upgrade aborts. @template {object} T @param {Transaction} upgrade @param {T} object @param {Partial<T>} values */
export function alter(upgrade, object, values) {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, object[/** @type {keyof T} */ (name)]]));
  upgrade.schemaUndo.push(() => Object.assign(object, before));
  Object.assign(object, values);
}

/** @param {Transaction | null} transaction @returns {asserts transaction is Transaction} */
export function checkUpgrading(transaction) {
  if (transaction?.mode !== "versionchange") throwDom("InvalidStateError", "The database is not being upgraded.");
}

/** @param {{name: string}[]} siblings @param {string} name */
export function checkUnused(siblings, name) {
  if (siblings.some((each) => each.name === name)) throwDom("ConstraintError", `The name "${name}" is taken.`);
}

/** @template {{name: string}} T @param {T[]} items @param {string} name @returns {T} */
export const findNamed = (items, name) =>
  items.find((each) => each.name === name) ?? throwDom("NotFoundError", `No object store or index is named "${name}".`);

/** @param {Transaction} upgrade @param {{name: string}[]} siblings @param {StoreSchema | IndexSchema} item @param {string} name */
export function rename(upgrade, siblings, item, name) {
  if (item.name === name) return;
  checkUnused(siblings, name);
  // What the upgrade itself made keeps its last name after an abort.
  if (item.id > upgrade.connection.lastIdAtOpening) item.name = name;
  else alter(upgrade, item, { name });
}

/** @param {Transaction} upgrade @param {Pick<StoreSchema, "name" | "keyPath" | "autoIncrement">} definition */
export function addStore(upgrade, definition) {
  const { schema } = upgrade.connection;
  /** @type {StoreSchema} */
  const store = { id: ++schema.lastId, ...definition, indexes: [], isDeleted: true };
  alter(upgrade, store, { isDeleted: undefined });
  alter(upgrade, schema, { stores: [...schema.stores, store] });
  return store;
}

/** @param {Transaction} upgrade @param {StoreSchema} store */
export function removeStore(upgrade, store) {
  const { schema } = upgrade.connection;
  const before = { ...store };
  alter(upgrade, store, { isDeleted: true, indexes: [] });
  alter(upgrade, schema, { stores: schema.stores.filter((each) => each !== store) });
  upgrade.enqueue(null, () => deleteRecords(upgrade, before, EVERYTHING));
}

/** @param {Transaction} upgrade @param {StoreSchema} store @param {Omit<IndexSchema, "id">} definition */
export function addIndex(upgrade, store, definition) {
  /** @type {IndexSchema} */
  const index = { id: ++upgrade.connection.schema.lastId, ...definition, isDeleted: true };
  alter(upgrade, index, { isDeleted: undefined });
  alter(upgrade, store, { indexes: [...store.indexes, index] });
  upgrade.enqueue(null, () => fillIndex(upgrade, store, index));
  return index;
}

/** @param {Transaction} upgrade @param {StoreSchema} store @param {IndexSchema} index */
export function removeIndex(upgrade, store, index) {
  alter(upgrade, index, { isDeleted: true });
  alter(upgrade, store, { indexes: store.indexes.filter((each) => each !== index) });
  upgrade.enqueue(null, () => upgrade.remove(index.id, EVERYTHING));
}
