import { expose, extend } from "#bindings";

expose("Window", {
  only: [
    ...["window", "self", "frames", "top", "parent", "frameElement", "length", "name"],
    ...["document", "location", "history", "stop", "alert", "confirm", "prompt"],
  ],
  headers: ["engine/web/dom/document.h"],
  indexedGetter: true,
  // https://html.spec.whatwg.org/#crossoriginproperties-(-o-)
  crossOrigin: {
    get: ["window", "self", "location", "close", "closed", "focus", "blur", "frames", "length", "top", "opener", "parent", "postMessage"],
    set: ["location"],
  },
});
extend("Window", { header: "global_utilities.h", members: ["event"] });
extend("Window", { header: "navigator.h", members: ["navigator", "clientInformation"] });
extend("Window", { header: "rendering_step.h", members: ["AnimationFrameProvider"] });
extend("Window", { header: "window_management.h", members: ["open", "opener", "close", "closed", "focus", "blur"] });
extend("Window", { header: "idle_callbacks.h", members: ["requestIdleCallback", "cancelIdleCallback"] });
expose("IdleDeadline", { header: "idle_callbacks.h" });
extend("WindowOrWorkerGlobalScope", {
  header: "global_utilities.h",
  members: ["origin", "isSecureContext", "crossOriginIsolated", "reportError", "btoa", "atob"],
});
extend("WindowOrWorkerGlobalScope", {
  header: "timers.h",
  members: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "queueMicrotask"],
});

expose("Location", { omit: ["ancestorOrigins"], crossOrigin: { get: ["replace"], set: ["href"] } });
expose("History");
for (const name of ["HashChangeEvent", "PopStateEvent", "PageTransitionEvent"]) expose(name, { header: "history_events.h" });

expose("Navigator", {
  also: [
    ...["NavigatorID", "NavigatorLanguage", "NavigatorOnLine", "NavigatorCookies", "NavigatorConcurrentHardware"],
    ...["webdriver", "maxTouchPoints", "javaEnabled", "pdfViewerEnabled"],
  ],
  omit: ["taintEnabled", "oscpu"],
});

expose("UserActivation");
extend("Navigator", { header: "user_activation.h", members: ["userActivation"] });
extend("Navigator", { header: "plugins.h", members: ["plugins", "mimeTypes"] });
for (const name of ["PluginArray", "MimeTypeArray"]) expose(name, { header: "plugins.h" });
for (const name of ["Plugin", "MimeType"]) expose(name, { header: "plugins.h", only: [] });

extend("Document", {
  header: "document_metadata.h",
  members: ["location", "defaultView", "readyState", "referrer", "domain", "lastModified", "cookie", "hidden", "visibilityState"],
});

expose("HTMLIFrameElement", { header: "html_iframe_element.h", omit: ["getSVGDocument"] });
expose("HTMLScriptElement", { header: "scripting/html_script_element.h" });
const header = "elements/keyword_attributes.h";
extend("HTMLIFrameElement", { header, members: ["referrerPolicy", "loading"] });
extend("HTMLScriptElement", { header, members: ["referrerPolicy", "crossOrigin", "fetchPriority"] });
extend("Document", { header: "scripting/script_runner.h", members: ["currentScript"] });
expose("PromiseRejectionEvent", { header: "scripting/promise_rejections.h" });
