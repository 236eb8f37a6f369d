#pragma once

#include "host/tools/tool_set.h"

// Named browser sessions, batches of actions, and receipts that replay.
namespace skiff::tools::bridge {

// Serves the launcher's browser on a Unix socket for as long as the result lives.
using OfferCdp =
    std::function<Result<std::shared_ptr<void>>(driver::Launcher& launcher, const std::string& socket)>;

// Fails if the environment names a receipt key that cannot be used.
Result<ToolSetFactory> make_factory(OfferCdp offer_cdp);

}  // namespace skiff::tools::bridge
