import { exposeScript, extend } from "#bindings";

const header = "../storage/script_services.h";
const globals = [
  ...["DOMStringList", "IDBCursor", "IDBCursorWithValue", "IDBDatabase", "IDBFactory", "IDBIndex", "IDBKeyRange"],
  ...["IDBObjectStore", "IDBOpenDBRequest", "IDBRecord", "IDBRequest", "IDBTransaction", "IDBVersionChangeEvent"],
];

exposeScript("indexeddb.js", globals, { header, natives: "storage_natives" });
extend("WindowOrWorkerGlobalScope", { header, members: ["indexedDB"] });
