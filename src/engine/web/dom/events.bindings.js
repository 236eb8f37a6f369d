import { expose, extend } from "#bindings";

expose("DOMException");
expose("Event");
expose("CustomEvent");
expose("ErrorEvent", { header: "../html/error_event.h" });
expose("EventTarget", { only: ["constructor"] });
extend("EventTarget", {
  header: "event_listeners.h",
  members: ["addEventListener", "removeEventListener", "dispatchEvent"],
});
expose("AbortSignal");
expose("AbortController", { header: "abort_signal.h" });

// Pages take the touch handlers as the sign of a touch screen.
extend("GlobalEventHandlers", { members: "*", omit: ["ontouchstart", "ontouchend", "ontouchmove", "ontouchcancel"] });
extend("WindowEventHandlers", { members: "*" });
