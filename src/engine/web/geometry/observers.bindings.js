import { expose } from "#bindings";

expose("IntersectionObserver", { omit: ["delay", "trackVisibility"] });
expose("IntersectionObserverEntry", { header: "intersection_observer.h", omit: ["constructor", "isVisible"] });
for (const name of ["ResizeObserver", "ResizeObserverEntry", "ResizeObserverSize"]) expose(name, { header: "resize_observer.h" });
