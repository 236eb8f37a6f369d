import { expose } from "#bindings";

expose("MessageEvent", { omit: ["initMessageEvent"] });
