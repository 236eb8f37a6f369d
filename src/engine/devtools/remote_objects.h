#pragma once

#include <unordered_map>

#include "base/json.h"
#include "engine/js/to_js.h"

namespace skiff::devtools {

// How a client wants a value back.
struct WrapOptions {
  static WrapOptions from(const Json& params, int context_id);

  int context_id = 0;
  std::string group;
  bool by_value = false;
  bool with_preview = false;
};

// The values that a session holds by id.
class RemoteObjects {
 public:
  struct Held {
    v8::Global<v8::Value> value;
    int context_id;
    std::string group;
  };

  // A Runtime.RemoteObject. Call it inside the context.
  Result<Json> wrap(js::Local value, const WrapOptions& options);
  // A reply or an event's `exceptionDetails`. `line` and `column` count from 1.
  Json wrap_exception(js::Local exception, std::string_view text, int line, int column, WrapOptions options);

  const Held* find(const std::string& object_id) const;
  void release(const std::string& object_id) { held_.erase(object_id); }
  void release_group(const std::string& group);
  void release_context(int context_id);

 private:
  std::unordered_map<std::string, Held> held_;
  int64_t last_id_ = 0;
};

}  // namespace skiff::devtools
