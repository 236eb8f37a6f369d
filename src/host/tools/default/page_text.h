#pragma once

#include "host/tools/session.h"

namespace skiff::tools {

// A text reader's output under `key`, cut to the `maxBytes` and `offset` in `params`, with a last line that
// says how to read on. Secrets are taken out before the cut, so that it cannot split one.
Task<Result<std::string>> read_excerpt(Session& session, std::string_view method, std::string_view key,
                                       Json params);

// The whole text tree, with secrets taken out.
Task<Result<std::string>> read_whole_tree(Session& session, driver::Tab& tab);

// "Changes:" and the lines in which two whole trees differ, or "No visible change."
std::string describe_changes(std::string_view before, std::string_view after, size_t max_bytes);

}  // namespace skiff::tools
