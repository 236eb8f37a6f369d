#pragma once

#include "host/cdp/client.h"
#include "observe/snapshot.h"

// Fills observe's snapshots from a Chromium page.
namespace skiff::browser {

struct SnapshotSource {
  const cdp::Session& page;
  // An isolated world of the main frame.
  int64_t world;
  std::string link_header;
};

Task<Result<observe::Snapshot>> capture_flat_tree(const SnapshotSource& source,
                                                  observe::SnapshotRequest request);
Task<Result<observe::Snapshot>> capture_light_tree(const SnapshotSource& source,
                                                   observe::SnapshotRequest request);

// Chromium reports neither namespace nor local name, only a `nodeName` that is upper case in HTML.
void name_element(observe::Snapshot& snapshot, observe::Node& node, const std::string& node_name,
                  observe::Namespace parent);

}  // namespace skiff::browser
