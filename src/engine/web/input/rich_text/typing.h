#pragma once

#include "engine/web/input/rich_text/structure.h"

// Each replaces the selection in a contenteditable element, and returns whether anything changed.
namespace skiff::web::rich_text {

bool insert_text(Element& host, std::string_view text);
bool insert_line_break(Element& host);
bool insert_paragraph(Element& host);
// A fragment gives up its children.
bool insert_node(Element& host, Node& node);
// With nothing selected, it takes what is within `reach` of the caret.
bool delete_selection(Element& host, std::optional<Reach> reach = std::nullopt);

// The tag of a document's new paragraphs.
struct ParagraphTag final : js::Cell {
  Atom name = "div"_atom;
};

}  // namespace skiff::web::rich_text
