#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/web/layout/geometry.h"
#include "engine/web/layout/text/font.h"

namespace skiff::web {
class Element;
class Node;
}  // namespace skiff::web

namespace skiff::web::layout {

class Box;
struct Fragment;
using FragmentPtr = std::shared_ptr<const Fragment>;

// A rectangle that layout made for a box. Its coordinates begin at the top left of its border box. Pointers
// to fragments last until the document next changes.
struct Fragment {
  enum class Kind : uint8_t {
    Viewport,
    Box,
    // The part of an inline box that is on one line.
    Inline,
    // Part of a line: also a list marker, generated content, and what a form control shows.
    Text,
    // An image, frame, canvas, video or svg, or a control that is drawn and not written, such as a checkbox.
    Replaced,
    // Where an absolutely positioned box would have been. Its own fragment is its containing block's child.
    Placeholder,
  };
  struct Child {
    Point offset;
    FragmentPtr fragment;
  };

  ~Fragment();

  // Null for the viewport and for anonymous and generated boxes and text.
  Node* node() const;
  // What it belongs to, and a click on it would hit: its element, or the nearest one around it.
  Element* element() const;
  // Always current, even in what does not affect layout. Text has its parent's.
  const css::ComputedStyle& style() const;

  Rect border_box() const { return {0, 0, size.width, size.height}; }
  Rect padding_box() const { return border_box().inset(border); }
  Rect content_box() const { return border_box().inset(border + padding); }
  // How far its children have been scrolled.
  Point scroll_offset() const;

  // Of text.
  Font font() const { return Font(style()); }
  std::vector<Glyph> glyphs() const;

  Kind kind = Kind::Box;
  // It clips its children to its padding box.
  bool clips_x = false;
  bool clips_y = false;
  bool is_scroll_container = false;
  bool is_rtl = false;
  Box* box = nullptr;
  Size size;
  Edges margin;
  Edges border;
  Edges padding;
  // From its top. Text always has one.
  std::optional<float> baseline;
  std::optional<float> last_baseline;
  // With the origin applied.
  std::optional<Matrix> transform;
  // What its content covers, with its padding box: what there is to scroll to.
  Rect overflow;
  std::vector<Child> children;

  std::string text;
  // Where `text` begins in its box's.
  uint32_t text_start = 0;
  // What justification adds to each space.
  float space_stretch = 0;

  // What formatting contexts tell their parents; see formatting/constraints.h.
  std::shared_ptr<struct FlowResult> flow;
  // Positioned descendants whose containing block is further up, with their placeholders' offsets.
  std::vector<Child> unplaced;

  // Its place in the current tree, which is noted once layout is over.
  mutable const Fragment* parent = nullptr;
  mutable Point offset;
};

// Where a fragment is on the screen, after scrolling, sticking and transforms.
struct Placement {
  // From its coordinates to its document's viewport.
  Matrix to_viewport;
  // What ancestors leave visible, in the viewport's coordinates. The viewport's own edge is not in it.
  Rect clip = Rect::everything();
  // The nearest ancestor that clips it, for rounded corners.
  const Fragment* clipped_by = nullptr;
};

// The parts of a placement.
Point sticky_offset(const Fragment& fragment);
bool scrolls_with_parent(const Fragment& child);
// What it lets its children show, in its own coordinates.
Rect overflow_clip_of(const Fragment& fragment);

Placement placement_of(const Fragment& fragment);
Placement placement_of_child(const Fragment& child, const Placement& of_parent);

}  // namespace skiff::web::layout
