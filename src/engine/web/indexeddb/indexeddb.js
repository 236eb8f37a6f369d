import { engine } from "../storage/services.js";
import { makeInterface } from "../streams/idl.js";
import { IDBCursor, IDBCursorWithValue } from "./cursor.js";
import { IDBDatabase } from "./database.js";
import { factories, IDBFactory } from "./factory.js";
import { IDBKeyRange } from "./key_range.js";
import { IDBIndex, IDBObjectStore, indexHandles, storeHandles } from "./object_store.js";
import { defineQueries, IDBRecord } from "./queries.js";
import { defineHandlers, IDBOpenDBRequest, IDBRequest, IDBVersionChangeEvent } from "./request.js";
import { DOMStringList } from "./string_list.js";
import { IDBTransaction } from "./transaction.js";

/** @param {import("../storage/services.js").Natives} natives */
export default function install(natives) {
  Object.assign(engine, natives);
  defineQueries(IDBObjectStore, storeHandles);
  defineQueries(IDBIndex, indexHandles);
  defineHandlers(IDBRequest, ["success", "error"]);
  defineHandlers(IDBOpenDBRequest, ["blocked", "upgradeneeded"]);
  defineHandlers(IDBDatabase, ["abort", "close", "error", "versionchange"]);
  defineHandlers(IDBTransaction, ["abort", "complete", "error"]);
  const interfaces = {
    DOMStringList,
    IDBCursor,
    IDBCursorWithValue,
    IDBDatabase,
    IDBFactory,
    IDBIndex,
    IDBKeyRange,
    IDBObjectStore,
    IDBOpenDBRequest,
    IDBRecord,
    IDBRequest,
    IDBTransaction,
    IDBVersionChangeEvent,
  };
  Object.values(interfaces).forEach(makeInterface);
  return { ...interfaces, factory: factories.wrap({}) };
}
