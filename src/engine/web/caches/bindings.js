import { exposeScript, extend } from "#bindings";

exposeScript("caches.js", ["Cache", "CacheStorage"], { header: "caches.h", natives: "cache_natives" });
extend("WindowOrWorkerGlobalScope", { header: "caches.h", members: ["caches"] });
