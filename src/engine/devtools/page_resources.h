#pragma once

#include "engine/devtools/domain.h"

// The Page domain's methods about what a document has loaded. Bodies are asked for again, from the cache
// first.
namespace skiff::devtools {

Outcome get_resource_tree(page::Page& page);
Outcome get_resource_content(page::Page& page, const Command& command);
Outcome search_in_resource(page::Page& page, const Command& command);
Outcome get_app_manifest(page::Page& page, const Command& command);

}  // namespace skiff::devtools
