#include "engine/web/dom/document_fragment.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

DocumentFragment* DocumentFragment::create() {
  return js::make<DocumentFragment>(*GlobalScope::current().associated_document());
}

Element* DocumentFragment::get_element_by_id(std::string_view id) const { return find_by_id(*this, id); }

void DocumentFragment::Trace(js::Visitor* visitor) const {
  js::trace(visitor, host_);
  Node::Trace(visitor);
}

}  // namespace skiff::web
