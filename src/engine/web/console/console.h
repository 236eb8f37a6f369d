#pragma once

#include <optional>

#include "engine/js/to_js.h"

// https://console.spec.whatwg.org/
namespace skiff::web::console {

using Data = std::vector<js::Local>;

void emit(std::string_view type, const Data& data);

inline void debug(const Data& data) { emit("debug", data); }
inline void error(const Data& data) { emit("error", data); }
inline void info(const Data& data) { emit("info", data); }
inline void log(const Data& data) { emit("log", data); }
inline void warn(const Data& data) { emit("warning", data); }
inline void trace(const Data& data) { emit("trace", data.empty() ? Data{js::to_js("console.trace")} : data); }
inline void dirxml(const Data& data) { emit("dirxml", data); }
inline void dir(js::Local item, js::Local) { emit("dir", {js::to_js(item)}); }
inline void table(js::Local data, const std::optional<std::vector<std::string>>&) {
  emit("table", {js::to_js(data)});
}
inline void group(const Data& data) {
  emit("startGroup", data.empty() ? Data{js::to_js("console.group")} : data);
}
inline void group_collapsed(const Data& data) {
  emit("startGroupCollapsed", data.empty() ? Data{js::to_js("console.groupCollapsed")} : data);
}
inline void group_end() { emit("endGroup", {js::to_js("console.groupEnd")}); }
inline void clear() { emit("clear", {js::to_js("console.clear")}); }
void assert_(bool condition, const Data& data);

void count(const std::string& label);
void count_reset(const std::string& label);
void time(const std::string& label);
void time_log(const std::string& label, Data data);
void time_end(const std::string& label);
void time_stamp(const std::string& label);

// These do something only for a client that has enabled its profiler.
void profile(const std::string& title);
void profile_end(const std::string& title);

}  // namespace skiff::web::console
