import { expose } from "#bindings";

expose("Worker", { also: ["AbstractWorker", "MessageEventTarget"] });
expose("WorkerGlobalScope");
expose("DedicatedWorkerGlobalScope", { header: "worker_global_scope.h", also: ["MessageEventTarget"] });
expose("WorkerLocation");
expose("WorkerNavigator", {
  header: "worker_global_scope.h",
  also: ["NavigatorID", "NavigatorLanguage", "NavigatorOnLine", "NavigatorConcurrentHardware"],
  omit: ["taintEnabled", "oscpu"],
});
