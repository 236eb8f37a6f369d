import { exposeScript, extend } from "#bindings";

exposeScript("observable.js", ["Observable", "Subscriber"], { header: "when.h" });
extend("EventTarget", { header: "when.h", members: ["when"] });
