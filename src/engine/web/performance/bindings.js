import { expose, extend } from "#bindings";

expose("Performance");
extend("WindowOrWorkerGlobalScope", { header: "performance.h", members: ["performance"] });
extend("Performance", { header: "user_timing.h", members: ["mark", "clearMarks", "measure", "clearMeasures"] });
extend("Performance", {
  header: "timeline.h",
  members: ["getEntries", "getEntriesByType", "getEntriesByName", "clearResourceTimings", "setResourceTimingBufferSize"],
});
extend("Performance", { header: "load_timing.h", members: ["timing", "navigation"] });

expose("PerformanceEntry", { header: "timeline.h", omit: ["id", "navigationId"] });
for (const name of ["PerformanceMark", "PerformanceMeasure"]) expose(name, { header: "user_timing.h" });
expose("PerformanceObserver");
expose("PerformanceObserverEntryList", { header: "performance_observer.h" });

/** @param {string} method @param {string[]} attributes */
const allAs = (method, attributes) => Object.fromEntries(attributes.map((name) => [name, method]));
// The host reports no phases before the response, so they read as those of a reused connection.
const beforeRequest = ["fetchStart", "domainLookupStart", "domainLookupEnd", "connectStart", "connectEnd", "requestStart"];
const withheld = ["redirectStart", "redirectEnd", "secureConnectionStart"];
const unloading = ["unloadEventStart", "unloadEventEnd"];
const header = "load_timing.h";

expose("PerformanceResourceTiming", {
  header,
  only: [...beforeRequest, ...withheld, "initiatorType", "nextHopProtocol", "responseStart", "responseEnd", "responseStatus", "toJSON"],
  names: { ...allAs("start_time", beforeRequest), ...allAs("withheld", withheld) },
});
expose("PerformanceNavigationTiming", {
  header,
  omit: ["redirectCount", "criticalCHRestart", "notRestoredReasons", "confidence"],
  names: { ...allAs("withheld", unloading), domComplete: "load_event_start" },
});
expose("PerformanceTiming", {
  header,
  names: {
    ...allAs("navigation_start", beforeRequest),
    ...allAs("withheld", [...withheld, ...unloading]),
    domLoading: "response_start",
    domComplete: "load_event_start",
  },
});
expose("PerformanceNavigation", { header, omit: ["redirectCount"] });
