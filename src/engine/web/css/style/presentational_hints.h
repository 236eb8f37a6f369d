#pragma once

#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/dom/element.h"

namespace skiff::web::css {

// What attributes such as `width`, `align` and `bgcolor` say; null if nothing.
// https://html.spec.whatwg.org/#presentational-hints
const DeclarationBlock* presentational_hints(const Element& element);

}  // namespace skiff::web::css
