import { expose, extend } from "#bindings";

expose("QuotaExceededError");
expose("Storage");
expose("StorageEvent");
extend("Window", { header: "storage.h", members: ["localStorage", "sessionStorage"] });
