#pragma once

#include <array>
#include <span>

#include "engine/js/to_js.h"

// The parts of the platform that are written in JavaScript. Each file runs once per realm, on first use.
namespace skiff::js {

// An object of an interface that such a file implements.
struct ScriptObject {
  v8::Local<v8::Object> object;

  Local to_js() const { return object; }
};

// An export of `file` in the running realm.
Result<Local> script_export(std::string_view file, std::string_view name);
Result<Local> invoke_script_export(std::string_view file, std::string_view name, std::span<Local> arguments);

template <class... Args>
Result<Local> call_script_export(std::string_view file, std::string_view name, const Args&... args) {
  std::array<Local, sizeof...(Args)> values{to_js(args)...};
  return invoke_script_export(file, name, values);
}

// Asks the file's export `isNAME`, in the realm that made the value, unless the file never ran there.
bool is_script_object(std::string_view file, std::string_view interface, Local value);

}  // namespace skiff::js
