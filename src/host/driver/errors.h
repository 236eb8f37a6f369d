#pragma once

#include "host/cdp/message.h"

// The kinds of failure that tools report. An error with no kind is reported by its message alone.
namespace skiff::driver {

using cdp::crashed;
using cdp::frame_not_loaded;
using cdp::internal_error;
using cdp::invalid_params;
inline constexpr ErrorKind node_not_found{"NodeNotFound"};
inline constexpr ErrorKind not_actionable{"NotActionable"};
inline constexpr ErrorKind navigation_timeout{"NavigationTimeout"};
inline constexpr ErrorKind dialog_open{"DialogOpen"};
inline constexpr ErrorKind cancelled{"Cancelled"};
inline constexpr ErrorKind timed_out{"Timeout"};

}  // namespace skiff::driver
