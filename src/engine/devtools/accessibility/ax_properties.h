#pragma once

#include "engine/devtools/accessibility/ax_tree.h"

namespace skiff::devtools {

Json ax_value(std::string_view type, Json value);
// What a text field shows: a password is bullets.
std::string field_text(const web::Element& field);
// Adds `properties`, and `value` and `description` where there are any. `json` has the name already.
void add_details(Json& json, const AxTree& tree, const AxNode& node);

}  // namespace skiff::devtools
