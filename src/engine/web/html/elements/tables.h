#pragma once

#include "engine/web/dom/html_collection.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/plain_elements.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#tables
inline Element* caption(const HTMLTableElement& table) { return find_child(table, "caption"_atom); }
Result<void> set_caption(HTMLTableElement& table, Element* caption);
Element* create_caption(HTMLTableElement& table);
void delete_caption(HTMLTableElement& table);
inline Element* t_head(const HTMLTableElement& table) { return find_child(table, "thead"_atom); }
Result<void> set_t_head(HTMLTableElement& table, Element* head);
Element* create_t_head(HTMLTableElement& table);
void delete_t_head(HTMLTableElement& table);
inline Element* t_foot(const HTMLTableElement& table) { return find_child(table, "tfoot"_atom); }
Result<void> set_t_foot(HTMLTableElement& table, Element* foot);
Element* create_t_foot(HTMLTableElement& table);
void delete_t_foot(HTMLTableElement& table);
inline HTMLCollection& t_bodies(HTMLTableElement& table) { return children_named(table, "tbody"_atom); }
Element* create_t_body(HTMLTableElement& table);

// For a table or one of its sections.
HTMLCollection& rows(Element& parent);
Result<Element*> insert_row(HTMLTableElement& table, int32_t index);
Result<Element*> insert_row(HTMLTableSectionElement& section, int32_t index);
Result<void> delete_row(Element& parent, int32_t index);

int32_t row_index(const HTMLTableRowElement& row);
int32_t section_row_index(const HTMLTableRowElement& row);
HTMLCollection& cells(Element& row);
Result<Element*> insert_cell(HTMLTableRowElement& row, int32_t index);
Result<void> delete_cell(HTMLTableRowElement& row, int32_t index);
int32_t cell_index(const HTMLTableCellElement& cell);

}  // namespace skiff::web
