#pragma once

#include "base/json.h"
#include "observe/snapshot.h"

// Reading the parameters of a reader method. Null means omitted.
namespace skiff::observe {

Result<size_t> count_param(const Json& params, std::string_view name, size_t fallback = 0);
Result<bool> flag_param(const Json& params, std::string_view name, bool fallback = false);
// `backendNodeId` or `nodeId`; 0 for neither.
Result<size_t> target_id(const Json& params);
// The target, or the document when there is none.
Result<NodeIndex> find_target(const Snapshot& page, const Json& params);

// Adds `text` to `result` as `key`, from `offset` on and within `maxBytes`, with `nextOffset` if it is cut.
Result<Json> with_excerpt(Json result, std::string_view key, std::string text, const Json& params);

}  // namespace skiff::observe
