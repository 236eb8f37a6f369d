import { expose, extend } from "#bindings";

expose("CustomElementRegistry");
for (const name of ["Element", "DocumentOrShadowRoot"]) {
  extend(name, {
    header: "node_registry.h",
    members: ["customElementRegistry"],
  });
}
extend("Window", { header: "custom_element_registry.h", members: ["customElements"] });
expose("ElementInternals", { also: ["ARIAMixin"] });
expose("CustomStateSet", {
  moreIdl: `readonly attribute unsigned long size; boolean has(DOMString state); CustomStateSet add(DOMString state);
    boolean delete(DOMString state); undefined clear(); object entries(); object keys(); object values();
    undefined forEach(Function callback, optional any thisArg);`,
});
extend("HTMLElement", { header: "element_internals.h", members: ["attachInternals"] });
