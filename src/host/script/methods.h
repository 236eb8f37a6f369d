#pragma once

#include "host/tools/tool.h"

// The tools as methods of a script's Page.
namespace skiff::script {

struct Method {
  const tools::Tool* tool;
  std::vector<const tools::Parameter*> positionals;
  // False for those that concern the session, and so work before the first goto.
  bool needs_page;
};

const std::vector<Method>& methods();
// Null when scripts have no such method.
const Method* find_method(std::string_view name);

// The text of pandascript.d.ts.
std::string type_declarations();

}  // namespace skiff::script
