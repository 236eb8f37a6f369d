import { expose, extend } from "#bindings";

expose("Crypto");
expose("SubtleCrypto", { header: "crypto.h", only: ["digest"] });
extend("WindowOrWorkerGlobalScope", { header: "crypto.h", members: ["crypto"] });
