#include "host/cli/flag.h"

#include "base/strings.h"
#include "host/io/files.h"

namespace skiff::cli {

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
      return fail(concat("'", value, "' is not one of: ", join(choices, ", ")));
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
