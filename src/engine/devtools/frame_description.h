#pragma once

#include <functional>

#include "base/json.h"

namespace skiff::page {
class Frame;
}

namespace skiff::devtools {

// A Page.Frame.
Json describe_frame(const page::Frame& frame);
// A Page.FrameTree. `add_to` may put more in each node.
Json describe_frame_tree(const page::Frame& frame,
                         const std::function<void(Json& node, const page::Frame& frame)>& add_to = {});

}  // namespace skiff::devtools
