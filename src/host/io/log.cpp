#include "host/io/log.h"

// Header-only: a shared library would add to every start.
#define FMT_HEADER_ONLY
#define SPDLOG_FMT_EXTERNAL
#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/ansicolor_sink.h>

#include "base/json.h"
#include "base/strings.h"

namespace skiff::log {
namespace {

constexpr std::array<std::string_view, 5> level_names{"debug", "info", "warn", "error", "fatal"};

Settings& settings() {
  static Settings instance;
  return instance;
}

spdlog::logger make_logger() {
  spdlog::logger logger("skiff", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_st>());
  logger.set_level(spdlog::level::debug);
  if (settings().pretty)
    logger.set_pattern("%T.%e %^%-8l%$ %v");
  else
    logger.set_pattern("time=%Y-%m-%dT%T.%eZ %v", spdlog::pattern_time_type::utc);
  return logger;
}

}  // namespace

std::optional<Level> parse_level(std::string_view name) {
  const auto* found = std::ranges::find(level_names, name);
  if (found == level_names.end()) return std::nullopt;
  return static_cast<Level>(found - level_names.begin());
}

void configure(Settings new_settings) { settings() = std::move(new_settings); }

bool is_enabled(Level level, std::string_view scope) {
  if (level < settings().level) return false;
  bool shown = true;
  for (std::string_view filter : settings().filters) {
    const bool shows = filter.starts_with('+');
    if (shows || filter.starts_with('-')) filter.remove_prefix(1);
    if (filter == scope || filter == "all") shown = shows;
  }
  return shown;
}

void write(Level level, std::string_view scope, std::string_view message) {
  if (!is_enabled(level, scope)) return;
  static spdlog::logger logger = make_logger();
  const auto index = static_cast<size_t>(level);
  // Quoting keeps a page's newlines and escape sequences from forging lines.
  const std::string quoted = Json(settings().scrub ? settings().scrub(message) : std::string(message)).dump();
  const std::string line = settings().pretty
                               ? concat(scope, ": ", std::string_view(quoted).substr(1, quoted.size() - 2))
                               : concat("level=", level_names.at(index), " scope=", scope, " msg=", quoted);
  logger.log(static_cast<spdlog::level::level_enum>(spdlog::level::debug + index),
             spdlog::string_view_t(line));
}

}  // namespace skiff::log
