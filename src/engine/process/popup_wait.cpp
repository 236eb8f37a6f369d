#include "engine/process/tab.h"
#include "engine/runtime/host_link.h"
#include "engine/runtime/host_services.h"

namespace skiff::process {

// As in Chromium, the script that opens a popup stands still while clients attach to it and set it up. Only
// the popup's messages go ahead, and the host's check that the process is alive.
void Tab::announce_popup(const page::Frame& opener, const page::Frame& popup, const url::Url& url) {
  runtime::notify_host(
      "window.popup",
      {{"targetId", popup.id()}, {"openerId", opener.page().main_frame().id()}, {"url", url.href()}});
  const Target* target = find_target(popup.id());
  const auto concerns_popup = [&](std::string_view json) {
    const Json message = Json::parse(json).value_or(Json());
    if (!message.contains("id")) return message["params"]["targetId"].string() == popup.id();
    const auto session = popup_sessions_.find(message["sessionId"].string());
    return session == popup_sessions_.end() ? message["method"].string() == "LP.version"
                                            : session->second == target;
  };
  for (;;) {
    std::string json = runtime::wait_for_cdp(concerns_popup);
    const Json message = Json::parse(json).value_or(Json());
    const std::string& method = message["method"].string();
    if (method == "window.resume") return;
    receive({.type = message.contains("id") ? channel::Type::Cdp : channel::Type::Notice,
             .json = std::move(json)});
    if (method == "window.discard") return;
  }
}

}  // namespace skiff::process
