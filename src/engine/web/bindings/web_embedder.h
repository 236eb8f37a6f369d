#pragma once

#include "engine/js/embedder.h"

namespace skiff::web {

// The web platform, for js::initialize_v8().
const js::Embedder& web_embedder();

}  // namespace skiff::web
