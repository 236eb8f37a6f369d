#pragma once

#include <vector>

#include "engine/js/to_js.h"

namespace skiff::devtools {

// Lends the running realm a console's helpers, such as `$` and `$x`, under the names that the page leaves
// free.
class CommandLineApi {
 public:
  CommandLineApi();
  ~CommandLineApi();
  CommandLineApi(const CommandLineApi&) = delete;
  CommandLineApi& operator=(const CommandLineApi&) = delete;

 private:
  std::vector<std::pair<js::Local, js::Local>> lent_;
};

}  // namespace skiff::devtools
