#pragma once

#include "host/cdp/client.h"

namespace skiff::browser {

// LP.getLocalStorage {browserContextId?, origins: [origin]} and LP.setLocalStorage {browserContextId?,
// origins: [{origin, localStorage}]}. Chromium shows an origin's storage only to a page of that origin, so a
// scratch tab visits each one, with its requests answered here.
Task<Result<Json>> access_local_storage(const cdp::Session& browser, bool writes, Json params);

}  // namespace skiff::browser
