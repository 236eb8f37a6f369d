#pragma once

#include "engine/web/input/rich_text/structure.h"

// Each applies to the selection in a contenteditable element. Those that change it return whether they did.
namespace skiff::web::rich_text {

// A format is named by its tag: b, i, u, strike, sub or sup.
bool has_format(Element& host, std::string_view tag);
// At a caret, it waits for what is typed there.
bool toggle_format(Element& host, std::string_view tag);
std::vector<std::string_view> take_pending_formats(Element& host);
bool remove_formats(Element& host);
bool create_link(Element& host, std::string_view url);
bool remove_links(Element& host);

bool set_block_tag(Element& host, std::string_view tag);
// `tag` is ul or ol.
bool toggle_list(Element& host, std::string_view tag);
bool align_blocks(Element& host, std::string_view alignment);

}  // namespace skiff::web::rich_text
