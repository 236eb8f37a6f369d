#pragma once

#include "host/browser/browser.h"

namespace skiff::browser {

// Real Chromium with the LP domain added, started here or found at `options.cdp_endpoint`.
Task<Result<std::unique_ptr<Browser>>> launch_chromium(const Options& options, net::Network& network);

}  // namespace skiff::browser
