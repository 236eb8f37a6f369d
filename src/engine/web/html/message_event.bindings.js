import { expose, extend } from "#bindings";

expose("MessageEvent");
extend("WindowOrWorkerGlobalScope", { header: "structured_clone.h", members: ["structuredClone"] });
