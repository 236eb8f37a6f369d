#pragma once

#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

// Something that a line holds whole, or an inline box's edge.
struct Piece {
  enum class Kind : uint8_t { Word, Space, Tab, Open, Close, Atomic, Float, OutOfFlow, Break };

  bool is_collapsible() const { return kind == Kind::Space && !box->white_space.keeps_spaces; }
  // It makes no line overflow.
  bool hangs() const { return is_collapsible() || (kind == Kind::Space && box->white_space.wraps); }

  Kind kind;
  bool can_start_line = false;
  uint8_t bidi_level = 0;
  Box* box = nullptr;
  // Bytes of the box's text.
  uint32_t start = 0;
  uint32_t end = 0;
  // Of text. The rest depend on the containing block.
  float width = 0;
};

// A block's inline descendants in order, with white space collapsed and text measured.
struct InlineContent {
  std::vector<Piece> pieces;
  bool has_bidi = false;
};

std::shared_ptr<const InlineContent> inline_content_of(Box& block);

}  // namespace skiff::web::layout
