#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/result.h"
#include "observe/snapshot.h"

// The `LP` methods that read a page, for both engines. `method` has no "LP." prefix. The caller resolves a
// `selector` itself and passes the match as `backendNodeId`.
//
// | Method                 | Params                                                     | Result            |
// |------------------------|------------------------------------------------------------|-------------------|
// | dump                   | format (html, markdown), strip, backendNodeId, maxBytes,   | {format, content} |
// |                        | offset, withBase, withFrames                               |                   |
// | getMarkdown            | as dump, without format                                    | {markdown}        |
// | getSemanticTree        | format (text), prune, interactiveOnly, backendNodeId,      | {semanticTree}    |
// |                        | maxDepth; for text, maxBytes and offset                    |                   |
// | getLinks               | limit                                                      | {links}           |
// | getInteractiveElements | backendNodeId                                              | {elements}        |
// | getNodeDetails         | backendNodeId                                              | {nodeDetails}     |
// | getStructuredData      |                                                            | {structuredData}  |
// | detectForms            |                                                            | {forms}           |
// | getStrippedNodes       | strip                                                      | {backendNodeIds}  |
// | getItems               | backendNodeId, frameHosts                                  | {items}           |
// | getText                | backendNodeId, frameHosts, strip                           | {text}            |
//
// `nodeId` is an alias of `backendNodeId`. `strip` is an object of booleans or an array of their names. A
// `maxBytes` of 0 is no cap. A result that was cut also has `nextOffset`.
namespace skiff::observe {

inline constexpr ErrorKind invalid_params{"InvalidParams"};
inline constexpr ErrorKind invalid_node_id{"InvalidNodeId"};

bool is_reader(std::string_view method);

// The snapshots that answer() needs: one or two.
Result<std::vector<SnapshotRequest>> snapshots_for(std::string_view method, const Json& params);

// `snapshots` are in the order that snapshots_for() gave.
Result<Json> answer(std::string_view method, const Json& params, std::span<const Snapshot> snapshots);

}  // namespace skiff::observe
