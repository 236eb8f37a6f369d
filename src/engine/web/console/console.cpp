#include "engine/web/console/console.h"

#include "base/strings.h"
#include "engine/web/console/console_message.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web::console {
namespace {

struct Labels final : js::Cell {
  std::unordered_map<std::string, int> counts;
  std::unordered_map<std::string, double> timers;
};

Labels& labels() { return GlobalScope::current().supplement<Labels>(); }

void warn_of(std::string_view kind, std::string_view label, std::string_view problem) {
  warn({js::to_js(concat(kind, " '", label, "' ", problem))});
}

void emit_elapsed(std::string_view type, const std::string& label, Data data) {
  const auto timer = labels().timers.find(label);
  if (timer == labels().timers.end()) return warn_of("Timer", label, "does not exist");
  data.insert(data.begin(),
              js::to_js(concat(label, ": ", GlobalScope::current().now() - timer->second, " ms")));
  emit(type, data);
}

}  // namespace

void emit(std::string_view type, const Data& data) {
  if (!data.empty()) GlobalScope::current().add_console_message({.type = type, .values = data});
}

void assert_(bool condition, const Data& data) {
  if (!condition) emit("assert", data.empty() ? Data{js::to_js("console.assert")} : data);
}

void count(const std::string& label) {
  emit("count", {js::to_js(concat(label, ": ", ++labels().counts[label]))});
}

void count_reset(const std::string& label) {
  if (labels().counts.erase(label) == 0) warn_of("Count for", label, "does not exist");
}

void time(const std::string& label) {
  if (!labels().timers.emplace(label, GlobalScope::current().now()).second)
    warn_of("Timer", label, "already exists");
}

void time_log(const std::string& label, Data data) { emit_elapsed("log", label, std::move(data)); }

void time_end(const std::string& label) {
  emit_elapsed("timeEnd", label, {});
  labels().timers.erase(label);
}

}  // namespace skiff::web::console
