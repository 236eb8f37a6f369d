#pragma once

#include "engine/js/realm.h"

namespace skiff::web {

// Pages take `ontouchstart` to mean a touch screen, so only a window on such a device gets it and its kin.
void add_touch_handlers(js::Realm& realm);

}  // namespace skiff::web
