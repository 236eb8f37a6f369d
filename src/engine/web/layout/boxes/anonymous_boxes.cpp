#include "engine/web/layout/boxes/anonymous_boxes.h"

#include "base/strings.h"
#include "engine/web/layout/boxes/box_traits.h"
#include "engine/web/layout/boxes/table_grid.h"

namespace skiff::web::layout {
namespace {

using Test = bool (*)(const Box&);

bool is_blank(const Box& box) {
  return box.kind == BoxKind::Text && !box.has_counters && trim(box.text).empty();
}
bool is_table_child(const Box& box) { return box.kind >= BoxKind::RowGroup || box.is_caption; }
bool is_table_part(const Box& box) { return is_table_child(box) || box.is_cell; }
bool is_block(const Box& box) { return !box.is_inline_level && box.is_in_flow(); }
bool is_inline(const Box& box) { return box.is_inline_level && box.is_in_flow(); }

Box* make_wrapper(Box& parent, Atom display, std::span<const js::Member<Box>> children) {
  Box* box = js::make<Box>(nullptr, parent.element, Box::Source::Anonymous);
  auto style = std::make_shared<ComputedStyle>(ComputedStyle::inheriting_from(parent.style()));
  style->set(Property::display, Value::keyword(display));
  box->own_style = std::move(style);
  box->children.assign(children.begin(), children.end());
  read_traits(*box);
  add_anonymous_boxes(*box);
  read_children_traits(*box);
  if (box->kind == BoxKind::Table) build_table_grid(*box);
  return box;
}

// Wraps each run of children that begins with one that `starts` and goes on while they `continue`. A run of
// nothing but white space is dropped.
void wrap_runs(Box& box, Atom display, Test starts, Test continues) {
  const auto passes = [](Test test) { return [test](const Box* child) { return test(*child); }; };
  if (std::ranges::none_of(box.children, passes(starts))) return;
  const bool keeps_blanks = box.kind == BoxKind::Flow && box.white_space.keeps_newlines;
  js::RootedVector<Box> result;
  for (auto at = box.children.begin(); at != box.children.end();) {
    if (!starts(**at)) {
      result.push_back(*at++);
      continue;
    }
    const auto end = std::find_if_not(at + 1, box.children.end(), passes(continues));
    const auto matters = [](const Box* child) { return child->is_in_flow() && !is_blank(*child); };
    if (keeps_blanks || std::any_of(at, end, matters))
      result.push_back(make_wrapper(box, display, {at, end}));
    else
      std::copy_if(at, end, std::back_inserter(result), [](const Box* child) { return !is_blank(*child); });
    at = end;
  }
  box.children.assign(result.begin(), result.end());
}

void wrap_runs(Box& box, Atom display, Test belongs) { wrap_runs(box, display, belongs, belongs); }

// https://drafts.csswg.org/css-tables/#fixup-algorithm
void fix_table_part(Box& box) {
  if (box.kind == BoxKind::Column || box.kind == BoxKind::ColumnGroup) {
    std::erase_if(box.children, [](const Box* child) { return child->kind != BoxKind::Column; });
    return;
  }
  // Floats need a cell too, which wrap_runs() would not give them.
  for (js::Member<Box>& child : box.children)
    if (child->is_floating) child = make_wrapper(box, "flow-root"_atom, {&child, 1});
  if (box.kind == BoxKind::Table) {
    wrap_runs(box, "table-row"_atom, [](const Box& child) { return !is_table_child(child); });
    wrap_runs(box, "table-row-group"_atom, [](const Box& child) { return child.kind == BoxKind::Row; });
  } else if (box.kind == BoxKind::RowGroup) {
    wrap_runs(box, "table-row"_atom, [](const Box& child) { return child.kind != BoxKind::Row; });
  } else {
    wrap_runs(box, "table-cell"_atom, [](const Box& child) { return !child.is_cell; });
  }
}

void fix_items(Box& box) {
  // The children of a -webkit-box keep their `display`.
  wrap_runs(box, "block"_atom, [](const Box& child) {
    return child.kind == BoxKind::Text || child.kind == BoxKind::LineBreak || child.kind == BoxKind::Inline ||
           is_table_child(child);
  });
  const auto order = [](const Box* child) { return (*child)[Property::order].number; };
  if (!std::ranges::is_sorted(box.children, {}, order)) std::ranges::stable_sort(box.children, {}, order);
}

void fix_flow(Box& box) {
  wrap_runs(box, box.kind == BoxKind::Inline ? "inline-table"_atom : "table"_atom, is_table_part,
            [](const Box& child) { return is_table_part(child) || is_blank(child); });
  const auto has = [&box](Test test) {
    return std::ranges::any_of(box.children, [test](const Box* child) { return test(*child); });
  };
  if (!has(is_block)) {
    box.has_inline_children = has(is_inline);
    return;
  }
  if (box.kind == BoxKind::Inline) {
    box.kind = BoxKind::Flow;
    box.is_inline_level = false;
    box.is_split_inline = true;
  }
  wrap_runs(box, "block"_atom, is_inline, [](const Box& child) { return !is_block(child); });
}

}  // namespace

void add_anonymous_boxes(Box& box) {
  if (box.kind == BoxKind::Flow || box.kind == BoxKind::Inline)
    fix_flow(box);
  else if (box.kind == BoxKind::Flex || box.kind == BoxKind::Grid)
    fix_items(box);
  else
    fix_table_part(box);
}

}  // namespace skiff::web::layout
