#pragma once

#include "base/strings.h"
#include "engine/devtools/protocol.h"
#include "observe/readers.h"

namespace skiff::devtools {

inline std::unexpected<Error> lp_failure(std::string_view name, std::string_view detail) {
  return fail(CdpError::Lp, concat(name, ": ", detail));
}

template <class T>
Result<T> as_lp(Result<T> result) {
  if (result) return result;
  const bool is_named = result.error().kind == observe::invalid_node_id;
  return lp_failure(is_named ? result.error().kind.name : "InvalidParams", result.error().message);
}

}  // namespace skiff::devtools
