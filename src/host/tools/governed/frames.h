#pragma once

#include "host/driver/tab.h"

namespace skiff::tools::governed {

struct Frame {
  std::string id;
  std::string parent;
  // A frame whose URL has no host has its parent's.
  std::string host;
  // In another process, as in a Chromium that Skiff did not start. Nothing can be seen of its elements.
  bool is_remote = false;
};

// Parents come before their children.
Task<Result<std::vector<Frame>>> list_frames(driver::Tab& tab, std::string top_host);
// The host whose page the tab shows. A blank window has its opener's.
Task<std::string> host_shown_in(driver::Tab& tab);

}  // namespace skiff::tools::governed
