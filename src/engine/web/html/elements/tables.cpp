#include "engine/web/html/elements/tables.h"

#include "engine/web/dom/element_factory.h"

namespace skiff::web {

namespace {

std::unexpected<Error> bad_index(int32_t index) {
  return fail(DomError::IndexSize, concat("the index ", index, " is out of range"));
}

Element* insert_new(Element& parent, Atom name, Node* before) {
  Element* element = create_html_element(parent.document(), name);
  parent.insert_node(*element, before);
  return element;
}

void delete_child(Element& parent, Atom name) {
  if (Element* child = find_child(parent, name)) child->remove_from_parent();
}

Node* place_for_head(const Element& table) {
  for (Element& child : child_elements_of(table))
    if (!child.is_html("caption"_atom) && !child.is_html("colgroup"_atom)) return &child;
  return nullptr;
}

Result<void> set_section(Element& table, Atom name, Element* section) {
  if (section && !section->is_html(name))
    return fail(DomError::HierarchyRequest, concat("not a ", name, " element"));
  delete_child(table, name);
  if (section) TRY(table.insert_before(*section, name == "thead"_atom ? place_for_head(table) : nullptr));
  return {};
}

Element* last_body(const Element& table) {
  Element* child = last_element_child(table);
  while (child && !child->is_html("tbody"_atom)) child = previous_element_sibling(*child);
  return child;
}

void collect_rows(const Element& table, LiveElements::Items& rows) {
  for (const Atom section : {"thead"_atom, "tbody"_atom, "tfoot"_atom}) {
    for (Element& child : child_elements_of(table)) {
      if (section == "tbody"_atom && child.is_html("tr"_atom)) rows.emplace_back(&child);
      if (!child.is_html(section)) continue;
      for (Element& row : child_elements_of(child))
        if (row.is_html("tr"_atom)) rows.emplace_back(&row);
    }
  }
}

// The item that a new one goes before; null for the end.
Result<Element*> item_after_insertion(const HTMLCollection& items, int32_t index) {
  if (index < -1 || (index > 0 && !items.item(index - 1))) return bad_index(index);
  return index == -1 ? nullptr : items.item(index);
}

Result<void> delete_item(const HTMLCollection& items, int32_t index) {
  Element* item = items.item(index == -1 ? items.length() - 1 : index);
  if (item) item->remove_from_parent();
  if (!item && index != -1) return bad_index(index);
  return {};
}

int32_t index_in(const HTMLCollection& items, const Element& element) {
  for (int32_t index = 0; items.item(index); ++index)
    if (items.item(index) == &element) return index;
  return -1;
}

}  // namespace

Result<void> set_caption(HTMLTableElement& table, Element* caption) {
  delete_caption(table);
  if (caption) TRY(table.insert_before(*caption, table.first_child()));
  return {};
}

Element* create_caption(HTMLTableElement& table) {
  return caption(table) ? caption(table) : insert_new(table, "caption"_atom, table.first_child());
}
void delete_caption(HTMLTableElement& table) { delete_child(table, "caption"_atom); }

Result<void> set_t_head(HTMLTableElement& table, Element* head) {
  return set_section(table, "thead"_atom, head);
}
Element* create_t_head(HTMLTableElement& table) {
  return t_head(table) ? t_head(table) : insert_new(table, "thead"_atom, place_for_head(table));
}
void delete_t_head(HTMLTableElement& table) { delete_child(table, "thead"_atom); }

Result<void> set_t_foot(HTMLTableElement& table, Element* foot) {
  return set_section(table, "tfoot"_atom, foot);
}
Element* create_t_foot(HTMLTableElement& table) {
  return t_foot(table) ? t_foot(table) : insert_new(table, "tfoot"_atom, nullptr);
}
void delete_t_foot(HTMLTableElement& table) { delete_child(table, "tfoot"_atom); }

Element* create_t_body(HTMLTableElement& table) {
  const Element* last = last_body(table);
  return insert_new(table, "tbody"_atom, last ? last->next_sibling() : nullptr);
}

HTMLCollection& rows(Element& parent) {
  if (!parent.is_html("table"_atom)) return children_named(parent, "tr"_atom);
  return cached_collection(parent, "rows", [&parent] {
    return LiveElements::collected(parent,
                                   [&parent](LiveElements::Items& items) { collect_rows(parent, items); });
  });
}

Result<Element*> insert_row(HTMLTableElement& table, int32_t index) {
  const HTMLCollection& all = rows(table);
  if (Element* next = TRY(item_after_insertion(all, index)))
    return insert_new(*next->parent_element(), "tr"_atom, next);
  Element* parent = all.length() > 0 ? all.item(all.length() - 1)->parent_element() : last_body(table);
  return insert_new(parent ? *parent : *create_t_body(table), "tr"_atom, nullptr);
}

Result<Element*> insert_row(HTMLTableSectionElement& section, int32_t index) {
  Element* next = TRY(item_after_insertion(rows(section), index));
  return insert_new(section, "tr"_atom, next);
}

Result<void> delete_row(Element& parent, int32_t index) { return delete_item(rows(parent), index); }

int32_t row_index(const HTMLTableRowElement& row) {
  Element* table = find_ancestor(row, "table"_atom);
  return table ? index_in(rows(*table), row) : -1;
}

int32_t section_row_index(const HTMLTableRowElement& row) {
  Element* parent = row.parent_element();
  if (!parent || (!parent->is_html("table"_atom) && !js::downcast<HTMLTableSectionElement>(parent)))
    return -1;
  return index_in(children_named(*parent, "tr"_atom), row);
}

HTMLCollection& cells(Element& row) {
  return cached_collection(row, "cells", [&row] {
    return LiveElements::children(
        row, [](const Element& cell) { return cell.is_html("td"_atom) || cell.is_html("th"_atom); });
  });
}

Result<Element*> insert_cell(HTMLTableRowElement& row, int32_t index) {
  Element* next = TRY(item_after_insertion(cells(row), index));
  return insert_new(row, "td"_atom, next);
}

Result<void> delete_cell(HTMLTableRowElement& row, int32_t index) { return delete_item(cells(row), index); }

int32_t cell_index(const HTMLTableCellElement& cell) {
  Element* row = cell.parent_element();
  return row && row->is_html("tr"_atom) ? index_in(cells(*row), cell) : -1;
}

}  // namespace skiff::web
