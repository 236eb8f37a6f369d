#include "engine/web/console/console.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/runtime/activity.h"
#include "engine/runtime/clock.h"
#include "engine/web/console/console_message.h"
#include "engine/web/console/profile_listener.h"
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

js::Local convert(char specifier, js::Local value) {
  if (!std::string_view("sdif").contains(specifier)) return value;
  const v8::TryCatch ignored(js::isolate());
  const Result<std::string> text = js::to_string(value);
  if (!text) return value;
  if (specifier == 's') return js::to_js(*text);
  const std::string_view digits = trim(*text);
  const std::string number(
      digits.substr(0, digits.find_first_not_of(specifier == 'f' ? "+-0123456789.eE" : "+-0123456789")));
  char* end = nullptr;
  const double parsed = std::strtod(number.c_str(), &end);
  return js::to_js(end == number.c_str() ? std::nan("") : parsed);
}

// The reader puts them into the text. https://console.spec.whatwg.org/#formatter
Data convert_for_specifiers(Data data) {
  if (data.size() < 2 || !data.front()->IsString()) return data;
  const std::string format = js::to_text(data.front().As<v8::String>());
  size_t next = 1;
  for (size_t at = format.find('%'); at < format.size() - 1 && next < data.size();
       at = format.find('%', at + 2)) {
    if (!std::string_view("sdifoOc").contains(format[at + 1])) continue;
    data[next] = convert(format[at + 1], data[next]);
    ++next;
  }
  return data;
}

}  // namespace

void emit(std::string_view type, const Data& data) {
  const Data values = convert_for_specifiers(data);
  if (!values.empty()) GlobalScope::current().add_console_message({.type = type, .values = values});
}

void time_stamp(const std::string& label) {
  runtime::note_mark("blink.console", label, runtime::page_time_ms());
}

void profile(const std::string& title) {
  for (ProfileListener* listener : ProfileListener::all) listener->start_profile(title);
}

void profile_end(const std::string& title) {
  for (ProfileListener* listener : ProfileListener::all) listener->end_profile(title);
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
  const GlobalScope& global = GlobalScope::current();
  if (const auto timer = labels().timers.extract(label))
    runtime::note_mark("blink.console", label, global.time_origin() + timer.mapped(),
                       global.now() - timer.mapped());
}

}  // namespace skiff::web::console
