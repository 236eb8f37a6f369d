#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

struct ElementClass {
  Element* (*make)(const ElementInit& init);
  const js::InterfaceSpec* interface;
};

// https://html.spec.whatwg.org/#elements-in-the-dom:element-interface
ElementClass html_element_class(Atom local_name);
ElementClass element_class(const QualifiedName& name);

}  // namespace skiff::web
