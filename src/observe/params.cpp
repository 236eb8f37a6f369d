#include "observe/params.h"

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "observe/readers.h"

namespace skiff::observe {

Result<size_t> count_param(const Json& params, std::string_view name, size_t fallback) {
  const Json& value = params[name];
  if (value.is_null()) return fallback;
  if (!value.is_integer() || value.integer() < 0)
    return fail(invalid_params, concat(name, " must be a whole number, 0 or more"));
  return static_cast<size_t>(value.integer());
}

Result<bool> flag_param(const Json& params, std::string_view name, bool fallback) {
  const Json& value = params[name];
  if (!value.is_null() && !value.is_bool()) return fail(invalid_params, concat(name, " must be a boolean"));
  return value.boolean(fallback);
}

Result<size_t> target_id(const Json& params) {
  const size_t id = TRY(count_param(params, "backendNodeId"));
  return id ? id : count_param(params, "nodeId");
}

Result<NodeIndex> find_target(const Snapshot& page, const Json& params) {
  const size_t id = TRY(target_id(params));
  const NodeIndex index = id ? page.find(static_cast<int64_t>(id)) : 0;
  if (index == no_node) return fail(invalid_node_id, concat("node ", id, " is not in the rendered page"));
  return index;
}

Result<Json> with_excerpt(Json result, std::string_view key, std::string text, const Json& params) {
  const size_t max_bytes = TRY(count_param(params, "maxBytes"));
  const size_t offset = truncate_utf8(text, TRY(count_param(params, "offset"))).size();
  text = to_scalar_values(std::move(text.erase(0, offset)));
  if (max_bytes && text.size() > max_bytes) {
    text.resize(truncate_utf8(text, max_bytes).size());
    result.set("nextOffset", offset + text.size());
    text += "\n\n[truncated]\n";
  }
  result.set(key, std::move(text));
  return result;
}

}  // namespace skiff::observe
