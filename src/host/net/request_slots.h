#pragma once

#include <string>

#include "host/io/async.h"

namespace skiff::net {

// Waits for one of `slots`, of which there are `count`. One host gets three quarters of them at most, so that
// a server which stalls, or a page which floods its own, leaves room for the others.
Task<io::Semaphore::Permit> acquire_slot(io::Semaphore& slots, size_t count, std::string host);

}  // namespace skiff::net
