import { expose, extend } from "#bindings";

const body = ["body", "bodyUsed", "arrayBuffer", "blob", "bytes", "formData", "json", "text"];

expose("EventSource");
expose("Headers");
expose("Request", { also: body });
expose("Response", { also: body });
extend("WindowOrWorkerGlobalScope", { header: "response.h", members: ["fetch"] });
extend("Navigator", { header: "beacon.h", members: ["sendBeacon"] });
