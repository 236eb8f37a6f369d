import { extend } from "#bindings";

extend("ParentNode", { header: "query.h", members: ["querySelector", "querySelectorAll"] });
extend("Element", { header: "query.h", members: ["matches", "webkitMatchesSelector", "closest"] });
