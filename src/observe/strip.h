#pragma once

#include "base/json.h"
#include "observe/nodes.h"

namespace skiff::observe {

struct StripModes {
  bool js = false;
  bool css = false;
  bool ui = false;
  bool invisible = false;
  bool shell = false;
  bool clutter = false;

  // From an object of booleans or an array of names, with what each mode implies.
  static Result<StripModes> parse(const Json& modes);
  // Whether a mode depends on what is rendered, and not on tags alone.
  bool needs_flat_tree() const { return invisible || shell || clutter; }
};

// The roots of the subtrees under `root` that the modes drop from a flat snapshot.
NodeSet strip_flat(const Snapshot& flat, NodeIndex root, const StripModes& modes);

// The same for a light snapshot. `flat` may be null unless the modes need it.
NodeSet strip_light(const Snapshot& light, NodeIndex root, const Snapshot* flat, const StripModes& modes);

}  // namespace skiff::observe
