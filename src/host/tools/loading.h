#pragma once

#include "host/tools/session.h"

// Getting a page to where it can be read, and saying where that is.
namespace skiff::tools {

inline constexpr std::array<std::string_view, 5> load_states{"load", "domcontentloaded", "networkalmostidle",
                                                             "networkidle", "done"};

enum class Load : uint8_t { Finished, Unfinished, Download };

Task<Result<Load>> load_page(driver::Tab& tab, std::string address, std::string_view state,
                             io::Milliseconds timeout);

// Waits for what an action set off in its own tab. Gives a line on what was still going on, if anything. A
// dialog or a closed window ends the wait early.
Task<Result<std::string>> wait_until_settled(driver::Tab& tab, io::Milliseconds limit);

// Waits for what an action set off, and follows a window that it opened. Gives the sentences that tell of
// it, ending with "Page url: <url>, title: <title>" and any problem.
Task<Result<std::string>> settle(Session& session, driver::Tab& tab);

// Empty for a URL that has none.
std::string host_of(std::string_view url);

// "404 Not Found", a bare code or "unknown", from LP.getPageStatus.
std::string describe_status(const Json& status);
std::string describe_title(const Json& status);
// A line for each alert that was accepted since the last call.
std::string describe_alerts(driver::Tab& tab);

}  // namespace skiff::tools
