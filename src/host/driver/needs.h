#pragma once

#include <optional>
#include <string>

#include "host/driver/context.h"

// The two steps of `--engine auto`: seeing that a page needs Chromium, and taking it there.
namespace skiff::driver {

// What the page has asked for and the light engine lacks, such as "WebGL".
Task<std::optional<std::string>> find_unmet_need(Tab& tab);

// "This page needs <need>, which the light engine lacks"
std::string describe_need(std::string_view need);

// Opens the URL of each tab in an empty context, under the same number and with its session storage. A tab
// that shows the answer to a POST stays blank. Gives the error of each tab that did not load, by number.
Task<Result<std::map<int64_t, Error>>> reopen_tabs(Context& from, Context& to);

}  // namespace skiff::driver
