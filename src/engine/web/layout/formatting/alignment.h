#pragma once

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {

// A value of align-* or justify-*. https://drafts.csswg.org/css-align/
struct Alignment {
  // Where the first of several subjects goes, and what is added between them.
  struct Spread {
    float start = 0;
    float between = 0;
  };

  static Alignment of(const Value& value);
  // An item's own value, unless that is `auto`.
  static Alignment of_item(const Value& self, const Value& items) {
    return of(self.is("auto"_atom) ? items : self);
  }

  bool is_normal() const {
    return keyword == "normal"_atom || keyword == "auto"_atom || keyword == "legacy"_atom;
  }
  bool stretches() const { return is_normal() || keyword == "stretch"_atom; }
  bool is_baseline() const { return keyword == "baseline"_atom; }

  // The share of free space that goes to the left of, or above, the subject. The flags say whether `start`
  // and `flex-start` are at the far side.
  float fraction(bool is_start_flipped = false, bool is_flex_flipped = false) const;
  float offset(float free, bool is_start_flipped = false, bool is_flex_flipped = false) const;
  Spread spread(float free, size_t count, bool is_start_flipped = false, bool is_flex_flipped = false) const;

  Atom keyword;
  bool is_safe = false;
};

// The offset that `auto` margins give a box, if it has any.
std::optional<float> offset_by_auto_margins(const Sizer& sizer, Property start, Property end, float free);

}  // namespace skiff::web::layout
