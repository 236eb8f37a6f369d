#pragma once

#include <list>

#include "base/json.h"
#include "host/browser/light/zygote.h"

namespace skiff::browser {

// Compiled code for the scripts that clients run in every tab, such as a driver's helpers. A process that has
// run no page compiles each, because code that came from one tab must never run in another.
class ScriptCache {
 public:
  explicit ScriptCache(std::shared_ptr<Zygote> zygote) : zygote_(std::move(zygote)) {}
  ScriptCache(const ScriptCache&) = delete;
  ScriptCache& operator=(const ScriptCache&) = delete;
  ~ScriptCache() { stop_compiling(); }

  // The code for a command's script, or nothing. Asking for several tabs starts making it.
  std::string_view code_for(std::string_view method, const Json& params, const std::string& tab_id);

 private:
  struct Script {
    std::string source;
    bool is_function = false;
    std::string last_tab;
    int tabs = 1;
    bool was_compiled = false;
    std::string code;
  };

  void compile(Script& script);
  void receive(std::string_view bytes);
  void stop_compiling();

  std::shared_ptr<Zygote> zygote_;
  // The most recently used comes first.
  std::list<Script> scripts_;
  Script* compiling_ = nullptr;
  Zygote::ChildId compiler_ = 0;
  std::unique_ptr<io::Stream> stream_;
  channel::Decoder decoder_;
};

}  // namespace skiff::browser
