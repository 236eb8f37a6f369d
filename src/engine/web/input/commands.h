#pragma once

#include "engine/web/dom/document.h"

// https://w3c.github.io/editing/docs/execCommand/
namespace skiff::web {

bool exec_command(Document& document, std::string_view name, bool shows_ui, std::string_view value);
// As a shortcut runs it: with `beforeinput`.
bool run_user_command(Document& document, std::string_view name);
bool query_command_supported(Document& document, std::string_view name);
bool query_command_enabled(Document& document, std::string_view name);
bool query_command_state(Document& document, std::string_view name);
std::string query_command_value(Document& document, std::string_view name);

}  // namespace skiff::web
