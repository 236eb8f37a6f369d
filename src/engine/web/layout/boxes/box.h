#pragma once

#include "engine/web/css/style/style_engine.h"
#include "engine/web/layout/formatting/constraints.h"
#include "engine/web/layout/text/white_space.h"

namespace skiff::web::layout {

using css::ComputedStyle;
using css::Property;
using css::Value;

enum class BoxKind : uint8_t {
  Flow,
  Flex,
  Grid,
  Table,
  Replaced,
  Inline,
  Text,
  LineBreak,
  // A table's parts other than cells and captions, which are Flow boxes.
  RowGroup,
  Row,
  ColumnGroup,
  Column,
};

enum class Position : uint8_t { Static, Relative, Sticky, Absolute, Fixed };

inline constexpr float broken_image_size = 16;

// Of the content box.
struct NaturalSize {
  std::optional<float> width;
  std::optional<float> height;
  std::optional<float> ratio;
};

// What a box's style and element say of it, read once when it is built.
struct BoxTraits {
  BoxKind kind = BoxKind::Flow;
  Position position = Position::Static;
  WhiteSpace white_space;
  NaturalSize natural;
  bool is_inline_level = false;
  bool is_floating = false;
  bool is_cell = false;
  bool is_caption = false;
  bool is_rtl = false;
  bool is_quirky = false;
  bool is_in_top_layer = false;
  bool clips_x = false;
  bool clips_y = false;
  bool is_scroll_container = false;
  bool has_transform = false;
  bool contains_fixed = false;
  bool contains_width = false;
  bool contains_height = false;
  // Floats and margins stay inside it.
  bool is_formatting_root = false;
  // An inline that holds blocks. It is laid out as a block with no edges and no size of its own.
  bool is_split_inline = false;
  // Its `auto` width does not fill the line.
  bool shrinks_to_fit = false;
  bool centers_content = false;
  bool is_single_line_field = false;
  // An image that failed, shown as an icon and its alternative text.
  bool is_alternative_text = false;
  bool is_fieldset = false;
  bool is_legend = false;
  // Its children are inline-level, apart from floats and positioned boxes.
  bool has_inline_children = false;
  bool has_percent_height = false;
  // Whether its height is definite matters to something inside.
  bool has_height_dependents = false;
  // It, or something inside, sets or shows a counter or a quote.
  bool has_counters = false;
};

// A node of the box tree. An element keeps its box; anonymous boxes and text are made again with their
// parent.
class Box final : public js::Cell, public BoxTraits {
 public:
  enum class Source : uint8_t { Element, Before, After, Marker, Anonymous };

  Box(Node* node, Element* element, Source source) : node(node), element(element), source(source) {}

  const ComputedStyle& style() const {
    if (own_style) return *own_style;
    if (source == Source::Before) return *rendering->before;
    return source == Source::After ? *rendering->after : *rendering->style;
  }
  const Value& operator[](Property property) const { return style()[property]; }

  bool is_out_of_flow() const { return position >= Position::Absolute; }
  bool is_in_flow() const { return !is_out_of_flow() && !is_floating; }
  bool is_pseudo_element() const { return source == Source::Before || source == Source::After; }
  bool is_anonymous() const { return source == Source::Anonymous; }
  // Before absolute positioning made a block of it.
  bool was_inline() const { return style().was_inline; }

  void forget_layout();
  void Trace(js::Visitor* visitor) const override;

  js::Member<Node> node;
  js::Member<Element> element;
  Source source;
  // Set on the box of a viewport, which stands for no node.
  js::Member<Node> viewport_of;
  // Styles are read through it, so that a change that needs no layout shows at once.
  js::Member<css::ElementRendering> rendering;
  css::StylePtr own_style;

  js::Member<Box> parent;
  std::vector<js::Member<Box>> children;
  // A list item's, when it is outside.
  js::Member<Box> marker;
  std::string text;

  // Half of each collapsed border, for a cell or a table.
  std::optional<Edges> collapsed_border;
  std::shared_ptr<const struct TableGrid> table_grid;

  // What layout remembers.
  std::vector<std::pair<Constraints, FragmentPtr>> results;
  std::optional<WidthRange> content_widths;
  std::shared_ptr<const struct InlineContent> inline_content;

  // From the last layout that placed it, which need not be the current one.
  std::vector<FragmentPtr> fragments;
  uint64_t placed_in_pass = 0;
  Point scroll_offset;
};

// Of an element or a Text node, if it has ever had one.
Box* box_of(const Node& node);

}  // namespace skiff::web::layout
