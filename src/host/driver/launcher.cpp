#include "host/driver/launcher.h"

namespace skiff::driver {

BrowserLink::BrowserLink(std::unique_ptr<browser::Browser> running)
    : browser(std::move(running)),
      client([this](std::string_view message) { connection->send(message); }),
      connection(
          browser->connect({[this](std::string_view message) { client.receive(message); },
                            [this](const std::string& reason) { client.close({cdp::crashed, reason}); }})) {
  cdp::Session(client, "").call("Target.setDiscoverTargets", {{"discover", true}});
}

void Launcher::prepare() {
  const bool is_running = launched_ && *launched_ && !(**launched_)->client.is_closed();
  if (is_running || std::exchange(is_launching_, true)) return;
  launched_.reset();
  jobs_.start(launch());
}

Launcher& Launcher::chromium() {
  if (chromium_) return *chromium_;
  browser::Options options = options_;
  options.engine = browser::Engine::Chromium;
  options.moves_to_chromium = false;
  chromium_ = std::make_unique<Launcher>(std::move(options), network_.options());
  return *chromium_;
}

Task<> Launcher::launch() {
  auto browser = co_await browser::launch(options_, network_);
  launched_ = std::move(browser).transform(
      [](auto running) { return std::make_shared<BrowserLink>(std::move(running)); });
  is_launching_ = false;
  launch_ended_.notify();
}

Task<Result<std::shared_ptr<BrowserLink>>> Launcher::link() {
  prepare();
  while (!launched_) co_await launch_ended_.changed();
  co_return *launched_;
}

}  // namespace skiff::driver
