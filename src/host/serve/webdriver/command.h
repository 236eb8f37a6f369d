#pragma once

#include "host/serve/webdriver/session.h"

namespace skiff::serve::webdriver {

struct Command {
  // A required string of the body.
  Result<std::string> text(const char* name) const;

  Session& session;
  // What stood for the route's asterisks.
  std::vector<std::string> path_values;
  Json body;
};

using Outcome = Task<Result<Json>>;

struct Route {
  // Such as "GET element/*/text", for what follows /session/ID/.
  std::string_view pattern;
  Outcome (*run)(const Command& command);
};
using Routes = std::vector<Route>;

// Each is in the file of its name.
Routes window_commands();
Routes element_commands();
Routes interaction_commands();
Routes action_commands();
Routes script_commands();
Routes page_commands();

}  // namespace skiff::serve::webdriver
