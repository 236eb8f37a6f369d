#pragma once

#include "observe/snapshot.h"

namespace skiff::page {

class Page;

// The snapshot points into the DOM, so no script may run while it is in use.
observe::Snapshot take_snapshot(Page& page, const observe::SnapshotRequest& request);

}  // namespace skiff::page
