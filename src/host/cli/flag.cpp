#include "host/cli/flag.h"

#include "base/strings.h"
#include "host/io/files.h"

namespace skiff::cli {
namespace {

constexpr std::string_view before_choices = "' is not one of: ";

}  // namespace

// An effect is the one place that knows its choices, and it lists them when it refuses a value.
std::vector<std::string> Flag::choices() const {
  const Result<void> outcome = apply("");
  const std::string refusal = outcome ? "" : outcome.error().message;
  const size_t start = refusal.find(before_choices);
  std::vector<std::string> listed;
  if (start == std::string::npos) return listed;
  for (const std::string_view choice :
       split(std::string_view(refusal).substr(start + before_choices.size()), ','))
    listed.emplace_back(trim(choice));
  return listed;
}

const Flag* CommandSyntax::find_flag(std::string_view flag_name) const {
  for (const Flags* flags : {&own_flags, &common_flags})
    if (const auto found = std::ranges::find(*flags, flag_name, &Flag::name); found != flags->end())
      return &*found;
  return nullptr;
}

Flag::Effect set_text(std::string& setting) {
  return [&setting](const std::string& value) -> Result<void> {
    if (value.empty()) return fail("the value is empty");
    setting = value;
    return {};
  };
}

Flag::Effect set_bool(bool& setting, bool value) {
  return [&setting, value](const std::string&) -> Result<void> {
    setting = value;
    return {};
  };
}

Flag::Effect set_count(int64_t& setting, int64_t least, int64_t most) {
  return [&setting, least, most](const std::string& value) -> Result<void> {
    const auto number = parse_integer(value);
    if (!number || *number < least || *number > most)
      return fail(concat("'", value, "' is not a whole number from ", least, " to ", most));
    setting = *number;
    return {};
  };
}

Flag::Effect set_choice(std::string& setting, std::vector<std::string_view> choices) {
  return [&setting, choices = std::move(choices)](const std::string& value) -> Result<void> {
    if (!std::ranges::contains(choices, value))
      return fail(concat("'", value, before_choices, join(choices, ", ")));
    setting = value;
    return {};
  };
}

Flag::Effect append_to(std::vector<std::string>& setting) {
  return [&setting](const std::string& value) -> Result<void> {
    setting.push_back(value);
    return {};
  };
}

Flag::Effect for_each_item(Flag::Effect effect) {
  return [effect = std::move(effect)](const std::string& list) -> Result<void> {
    for (const std::string_view item : split(list, ',')) TRY(effect(std::string(trim(item))));
    return {};
  };
}

Flag::Effect from_file(Flag::Effect effect) {
  return
      [effect = std::move(effect)](const std::string& path) { return io::read_file(path).and_then(effect); };
}

}  // namespace skiff::cli
