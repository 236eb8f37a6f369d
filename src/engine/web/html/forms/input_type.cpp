#include "engine/web/html/forms/input_type.h"

#include "base/strings.h"

namespace skiff::web {

namespace {

constexpr std::array<std::string_view, 22> keywords{
    "text",   "search",         "tel",    "url",   "password", "email",  "date",   "month", "week",
    "time",   "datetime-local", "number", "range", "color",    "hidden", "submit", "image", "reset",
    "button", "checkbox",       "radio",  "file"};

}  // namespace

InputType parse_input_type(std::string_view keyword) {
  const auto* found = std::ranges::find(keywords, to_ascii_lower(keyword));
  return found == keywords.end() ? InputType::Text : static_cast<InputType>(found - keywords.begin());
}

std::string_view keyword_of(InputType type) { return keywords.at(std::to_underlying(type)); }

}  // namespace skiff::web
