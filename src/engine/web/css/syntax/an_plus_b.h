#pragma once

#include <optional>
#include <string>

#include "engine/web/css/syntax/token.h"

namespace skiff::web::css {

// https://drafts.csswg.org/css-syntax/#anb-microsyntax
struct AnPlusB {
  int32_t a = 0;
  int32_t b = 0;

  // Stops after the expression and any whitespace.
  static std::optional<AnPlusB> consume(TokenStream& tokens);
  // `position` counts from 1.
  bool matches(int64_t position) const;
  std::string serialize() const;
};

}  // namespace skiff::web::css
