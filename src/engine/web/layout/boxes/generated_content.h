#pragma once

#include "engine/web/layout/boxes/box.h"

// The text of markers, ::before and ::after. https://drafts.csswg.org/css-lists/#auto-numbering
namespace skiff::web::layout {

bool is_numbered(const ComputedStyle& list_item);
std::string marker_text(const ComputedStyle& list_item, int64_t ordinal);

// Counters and quotes depend on all that comes before, so update_counters() writes such content.
bool shows_counters(const ComputedStyle& pseudo_element);
// The strings of `content`.
std::string plain_content(const ComputedStyle& pseudo_element);

// Visits only the boxes that have counters, and drops the layout of those whose text changes.
void update_counters(Box& root);

}  // namespace skiff::web::layout
