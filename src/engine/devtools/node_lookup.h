#pragma once

#include "engine/devtools/session.h"

namespace skiff::web {
class Element;
class Node;
}  // namespace skiff::web

namespace skiff::devtools {

// The node that `nodeId`, `backendNodeId` or `objectId` names. The two kinds of id are the same number.
Result<web::Node*> node_of(Session& session, const Command& command);
Result<web::Element*> element_of(Session& session, const Command& command);

// The first match in the main document, where ` >>> ` steps into a shadow root or a frame. Null if none.
Result<web::Element*> query_through(page::Page& page, std::string_view selector);

}  // namespace skiff::devtools
