#pragma once

#include "base/json.h"
#include "observe/aria/semantics.h"

// A page for a reader who may see only some of its frames, and no credential.
namespace skiff::observe {

// Marks the documents of the frames whose host is not among these. One with no host goes with its parent.
void drop_frames_outside(const Snapshot& page, const Json::Array& hosts, NodeSet& dropped);

// The visible controls, headings, landmarks, other containers and blocks of text under `root`, in page order:
// {backendNodeId, kind, role, name, text, depth, state, isCredential, value?, options?}.
Json list_items(const SemanticPage& page, NodeIndex root, const NodeSet& dropped);

// The visible text, with a line for each block, and without what fields hold.
std::string plain_text(const Snapshot& page, NodeIndex root, const NodeSet& dropped);

}  // namespace skiff::observe
