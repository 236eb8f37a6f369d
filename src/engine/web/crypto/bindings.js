import { expose, extend } from "#bindings";

expose("Crypto");
expose("SubtleCrypto", { header: "crypto.h", only: ["digest"] });
expose("CryptoKey");
extend("SubtleCrypto", { header: "key_management.h", members: ["generateKey", "importKey", "exportKey", "deriveKey", "wrapKey", "unwrapKey"] });
extend("SubtleCrypto", { header: "key_operations.h", members: ["encrypt", "decrypt", "sign", "verify", "deriveBits"] });
extend("WindowOrWorkerGlobalScope", { header: "crypto.h", members: ["crypto"] });
