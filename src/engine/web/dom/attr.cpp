#include "engine/web/dom/attr.h"

namespace skiff::web {

void Attr::set_value(std::string value) {
  if (owner_)
    owner_->set_attribute(name_, std::move(value));
  else
    detached_value_ = std::move(value);
}

void Attr::Trace(js::Visitor* visitor) const {
  js::trace(visitor, owner_);
  Node::Trace(visitor);
}

}  // namespace skiff::web
