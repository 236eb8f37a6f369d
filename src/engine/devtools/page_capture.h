#pragma once

#include <functional>

#include "engine/devtools/domain.h"

namespace skiff::devtools {

// Calls `draw` with the main document, inside its realm. The session may have ended by then.
void when_images_have_loaded(page::Page& page, std::function<void(web::Document&)> draw);

}  // namespace skiff::devtools
