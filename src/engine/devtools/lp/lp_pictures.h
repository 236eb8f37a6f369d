#pragma once

#include "engine/devtools/protocol.h"
#include "engine/page/page.h"

namespace skiff::devtools {

// LP.dump as png or pdf. It replies once the page's images have come.
Outcome dump_picture(page::Page& page, const Json& params, const Responder& respond);

}  // namespace skiff::devtools
