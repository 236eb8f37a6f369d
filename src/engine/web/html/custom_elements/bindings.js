import { expose, extend } from "#bindings";

expose("CustomElementRegistry", { omit: ["constructor", "initialize"] });
extend("Window", { header: "custom_element_registry.h", members: ["customElements"] });
expose("ElementInternals", { omit: ["states"] });
extend("HTMLElement", { header: "element_internals.h", members: ["attachInternals"] });
