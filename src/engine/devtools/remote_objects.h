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
  bool as_table = false;
  // Present if a deep serialization is wanted.
  std::optional<int64_t> max_depth;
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
  // A reply or an event's `exceptionDetails`. `place` is as describe_throw() gives it.
  Json wrap_exception(js::Local exception, std::string_view text, Json place, const WrapOptions& options);

  const Held* find(const std::string& object_id) const;
  void release(const std::string& object_id) { held_.erase(object_id); }
  void release_group(const std::string& group);
  void release_context(int context_id);

 private:
  std::unordered_map<std::string, Held> held_;
  int64_t last_id_ = 0;
};

}  // namespace skiff::devtools
