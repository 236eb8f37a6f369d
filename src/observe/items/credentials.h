#pragma once

#include <functional>
#include <string_view>

namespace skiff::observe {

// Whether a field asks for a password, a one-time code, card details or the like, to judge by its attributes.
bool asks_for_credential(const std::function<std::string_view(std::string_view name)>& attribute);

}  // namespace skiff::observe
