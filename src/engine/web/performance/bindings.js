import { expose, extend } from "#bindings";

expose("Performance");
extend("WindowOrWorkerGlobalScope", { header: "performance.h", members: ["performance"] });
