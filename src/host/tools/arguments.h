#pragma once

#include "host/tools/secrets.h"
#include "host/tools/tool.h"

namespace skiff::tools {

inline constexpr std::array<std::string_view, 6> strip_modes{"js",        "css",   "ui",
                                                             "invisible", "shell", "clutter"};

inline constexpr std::string_view cannot_show_pictures =
    "pass `path`: this client cannot display an inline image";

// What was given, unchecked and unexpanded, under the declared names and in the declared order.
Json given_arguments(const Tool& tool, const Json& given);
// The arguments under their declared names and types, expanded, and with defaults filled in.
Result<Json> check_arguments(const Tool& tool, const Json& given, const Secrets& secrets);

// A `path` argument as an absolute path inside the working folder.
Result<std::string> resolve_path(const std::string& path);

}  // namespace skiff::tools
