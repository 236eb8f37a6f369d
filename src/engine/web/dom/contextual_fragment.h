#pragma once

#include "engine/web/dom/range.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#dom-range-createcontextualfragment
Result<DocumentFragment*> create_contextual_fragment(const Range& range, std::string_view markup);

}  // namespace skiff::web
