#pragma once

#include "host/cli/settings.h"
#include "host/driver/tab.h"

namespace skiff::cli {

struct PageDump {
  // LP.getPageStatus, when a response came.
  Json status;
  std::string content;
  std::optional<Error> error;
  // Under --engine auto: what the light engine lacked for this page, and what came of that.
  std::optional<std::string> need;
  std::string notice;
};

// Loads one page in a fresh tab, waits as the flags say, and reads it.
Task<PageDump> dump_page(driver::Tab& tab, std::string address, const Settings& settings);

}  // namespace skiff::cli
