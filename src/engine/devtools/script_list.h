#pragma once

#include <map>

#include "engine/web/html/scripting/compiled_script.h"

namespace skiff::devtools {

struct KnownScript {
  static KnownScript from(const web::CompiledScript& compiled, int context_id);

  int id;
  int context_id;
  std::string name;
  int line;
  int column;
  bool is_module;
  bool has_failed;
  v8::Global<v8::String> source;
};

// The scripts that V8 still has, for a debugger that comes late. It keeps none of them alive.
class ScriptList {
 public:
  void add(const web::CompiledScript& compiled, int context_id);
  // By id. A source is empty once its script has been collected.
  const std::map<int, KnownScript>& all() const { return scripts_; }

 private:
  std::map<int, KnownScript> scripts_;
  size_t size_after_pruning_ = 0;
};

}  // namespace skiff::devtools
