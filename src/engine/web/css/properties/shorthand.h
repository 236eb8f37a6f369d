#pragma once

#include "engine/web/css/properties/property.h"

namespace skiff::web::css {

// One value for each of a shorthand's longhands, in order.
using Expansion = std::vector<Value>;

struct Shorthand {
  std::string_view name;
  std::optional<Expansion> (*expand)(const Shorthand&, TokenStream);
  // "" when the shorthand cannot express these values.
  std::string (*serialize)(const Shorthand&, const Expansion&);
  std::vector<Property> longhands;
};

// Those with more longhands come first.
const std::vector<Shorthand>& all_shorthands();
const Shorthand* find_shorthand(std::string_view standard_name);

}  // namespace skiff::web::css
