#pragma once

#include "engine/web/dom/selection.h"
#include "engine/web/input/text_steps.h"

// What the edits inside a contenteditable element share: its blocks, and the places for a caret in them.
namespace skiff::web {

struct Reach {
  Direction direction;
  Stride stride;
};

}  // namespace skiff::web

namespace skiff::web::rich_text {

// The outermost editable element around a node, if the node is editable.
Element* host_of(Node& node);
bool is_block(Node& node);
// The nearest block at or above `node`, or the host.
Element& block_of(Node& node, Element& host);
// The child of `ancestor` that is or holds `node`.
Node* child_holding(Node& ancestor, Node* node);
// Whether a caret has anything to pass in it.
bool has_content(Node& node);
// A <br> that ends its block makes no new line. It only keeps an empty one open.
bool is_placeholder(Node& node, Element& host);
void keep_open(Element& block);
// Puts an element's children in its place.
void unwrap(Element& element);

BoundaryPoint edge_of(Node& node, Direction side);
// The next place for a caret; nothing at the host's edge.
std::optional<BoundaryPoint> step(Element& host, const BoundaryPoint& from, Reach reach);

// The selection, after putting a caret at the host's start if it was elsewhere. Null without a window.
Range* selected_range(Element& host);
void select(const BoundaryPoint& anchor, const BoundaryPoint& focus);
inline void select(const BoundaryPoint& caret) { select(caret, caret); }

}  // namespace skiff::web::rich_text
