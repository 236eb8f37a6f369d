#pragma once

#include <string>
#include <string_view>

namespace skiff::web::parsing {

// Appends `text` with its references resolved. https://html.spec.whatwg.org/#character-reference-state
void append_unescaped(std::string& out, std::string_view text, bool in_attribute);

// `text` less a last reference that more input could still change.
std::string_view without_unfinished_reference(std::string_view text);

}  // namespace skiff::web::parsing
