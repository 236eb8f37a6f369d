#include "host/agent/preferences.h"

#include <unistd.h>

#include <cstdio>

#include "base/json_indent.h"
#include "base/strings.h"
#include "base/text_file.h"
#include "host/agent/model/providers.h"
#include "host/io/files.h"
#include "host/io/process.h"
#include "host/io/terminal.h"

namespace skiff::agent {
namespace {

constexpr int64_t format_version = 1;
constexpr ErrorKind newer_format{"NewerFormat"};

Result<void> check_choice(const Json& values, std::string_view key,
                          std::span<const std::string_view> choices) {
  if (values[key].is_null() || std::ranges::contains(choices, values[key].string())) return {};
  return fail(concat(key, " is not one of: ", join(choices, ", ")));
}

}  // namespace

std::string user_file(const std::string& variable, std::string_view fallback, std::string_view name) {
  const std::string home = io::environment_variable("HOME").value_or(".");
  return concat(io::environment_variable(variable).value_or(concat(home, "/", fallback)), "/skiff/", name);
}

Result<Json> Preferences::read() const {
  if (!io::exists(path_)) return Json::object();
  Json values = TRY(Json::parse(decode_text_file(TRY(io::read_file(path_)))));
  if (!values.is_object()) return fail("it is not a JSON object");
  if (values["version"].integer() > format_version) return fail(newer_format, "a newer Skiff wrote it");
  TRY(check_choice(values, "provider", provider_names()));
  TRY(check_choice(values, "effort", efforts));
  TRY(check_choice(values, "verbosity", verbosities));
  TRY(check_choice(values, "search_engine", search_engines));
  return values;
}

Preferences Preferences::load() {
  Preferences preferences;
  preferences.path_ = user_file("XDG_CONFIG_HOME", ".config", "agent.json");
  const Result<Json> values = preferences.read();
  if (!values)
    io::print_line(STDERR_FILENO, concat("Ignoring ", preferences.path_, ": ", values.error().message));
  preferences.values_ = values.value_or(Json::object());
  return preferences;
}

Result<void> Preferences::remember(const Json& changes) {
  // Read again, since another REPL may have written it.
  const Result<Json> stored = read();
  if (!stored && stored.error().kind == newer_format) return fail(concat("a newer Skiff wrote ", path_));
  if (!stored) {
    const std::string kept = concat(path_, ".", io::random_hex(2), ".bak");
    if (std::rename(path_.c_str(), kept.c_str()) != 0) return io::system_failure("cannot move " + path_);
    io::print_line(STDERR_FILENO, concat("The unreadable ", path_, " is now ", kept));
  }
  values_ = stored.value_or(Json::object());
  values_.set("version", format_version);
  for (const auto& [key, value] : changes.members()) values_.set(key, value);
  return io::write_file(path_, indent_json(values_.dump()) + '\n', io::FileAccess::Shared);
}

}  // namespace skiff::agent
