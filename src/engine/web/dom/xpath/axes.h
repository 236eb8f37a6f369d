#pragma once

#include "engine/web/dom/xpath/syntax.h"

namespace skiff::web::xpath {

// An attribute's is its element.
Node* parent_of(const Node& node);
// What passes the step's node test, in the order of its axis. Predicates are left to the caller.
NodeSet nodes_on_axis(const Step& step, Node& origin);

}  // namespace skiff::web::xpath
