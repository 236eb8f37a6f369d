#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Lines on standard error, each from a scope such as "http" or "engine".
namespace skiff::log {

enum class Level : uint8_t { Debug, Info, Warn, Error, Fatal };

struct Settings {
  Level level = Level::Warn;
  bool pretty = false;
  // Applied in order: "x" or "-x" hides a scope, "+x" shows it, and "all" is every scope.
  std::vector<std::string> filters;
  // Rewrites each message, to take secrets out.
  std::function<std::string(std::string_view)> scrub;
};

std::optional<Level> parse_level(std::string_view name);
void configure(Settings settings);
bool is_enabled(Level level, std::string_view scope);
void write(Level level, std::string_view scope, std::string_view message);

inline void debug(std::string_view scope, std::string_view message) { write(Level::Debug, scope, message); }
inline void info(std::string_view scope, std::string_view message) { write(Level::Info, scope, message); }
inline void warn(std::string_view scope, std::string_view message) { write(Level::Warn, scope, message); }

}  // namespace skiff::log
