#pragma once

#include "engine/web/css/selectors/selector.h"
#include "engine/web/dom/element.h"

// The simple selectors that need nothing but the element.
namespace skiff::web::css {

bool matches_type(const SimpleSelector& part, const Element& element);
bool matches_id(const SimpleSelector& part, const Element& element);
bool matches_class(const SimpleSelector& part, const Element& element);
bool matches_attribute(const SimpleSelector& part, const Element& element);
// False for a pseudo-class that takes selectors or counts siblings.
bool matches_state(const SimpleSelector& part, const Element& element);

}  // namespace skiff::web::css
