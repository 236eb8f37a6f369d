#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "observe/snapshot.h"

namespace skiff::observe::test {

// A snapshot of well-formed markup at http://shop.test/dir/page, with ids counting up from 1 for the
// document.
// `<shadow-root>` and `<frame-document>` stand for those nodes, and the attributes `is-focused` and `listens`
// for state. Slots get no assigned nodes.
Snapshot parse(std::string_view markup, TreeKind tree = TreeKind::Flat);

// The method's result, or {error: "Kind: message"}.
Json ask(std::string_view method, std::string_view markup, const Json& params = Json::object());

}  // namespace skiff::observe::test
