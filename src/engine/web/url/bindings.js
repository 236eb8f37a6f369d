import { expose, extend } from "#bindings";

expose("URL", { header: "dom_url.h" });
expose("URLSearchParams");
extend("URL", { header: "dom_url.h", members: ["createObjectURL", "revokeObjectURL"] });
