#pragma once

#include "base/json.h"
#include "observe/snapshot.h"

namespace skiff::observe {

// What the main document says about itself: JSON-LD, Open Graph, Twitter cards, meta tags and links.
Json structured_data(const Snapshot& page);

}  // namespace skiff::observe
