#pragma once

#include <string>

#include "base/atom.h"

namespace skiff::web::css {
class ComputedStyle;
}

namespace skiff::web::layout {

struct WhiteSpace {
  bool keeps_spaces = false;
  bool keeps_newlines = false;
  bool wraps = true;

  static WhiteSpace of(const css::ComputedStyle& style);
};

// Collapses white space within one text, leaving at most a space at each end.
// https://drafts.csswg.org/css-text/#white-space-phase-1
std::string collapse_white_space(std::string_view text, WhiteSpace mode);
std::string apply_text_transform(std::string text, Atom transform);

}  // namespace skiff::web::layout
