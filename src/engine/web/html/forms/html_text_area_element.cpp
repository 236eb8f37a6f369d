#include "engine/web/html/forms/html_text_area_element.h"

#include "base/unicode.h"

namespace skiff::web {

uint32_t HTMLTextAreaElement::text_length() const { return utf16_length(value()); }

Validity HTMLTextAreaElement::check_constraints() const {
  Validity validity;
  validity.set(Invalid::ValueMissing, is_required() && is_mutable() && value().empty());
  check_length(validity);
  return validity;
}

void HTMLTextAreaElement::reset_control() {
  dirty_value_.reset();
  did_change_value();
}

void HTMLTextAreaElement::children_changed(const ChildrenChange& change) {
  if (!dirty_value_) did_change_value();
}

void HTMLTextAreaElement::cloned(Node& copy, bool subtree) const {
  static_cast<HTMLTextAreaElement&>(copy).dirty_value_ = dirty_value_;
}

}  // namespace skiff::web
