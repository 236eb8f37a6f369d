import { expose, extend } from "#bindings";

expose("Storage");
expose("StorageEvent");
extend("Window", { header: "storage.h", members: ["localStorage", "sessionStorage"] });
