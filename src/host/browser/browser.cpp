#include "host/browser/browser.h"

#include "base/strings.h"
#include "base/version.h"
#include "host/browser/chromium/chromium_browser.h"
#include "host/browser/light/light_browser.h"

namespace skiff::browser {

// The Chrome release that has the light engine's V8.
std::string product() { return "HeadlessChrome/146.0.0.0"; }

std::string default_user_agent() {
  return concat("Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) ", product(),
                " Safari/537.36 Skiff/", version());
}

Task<Result<std::unique_ptr<Browser>>> launch(const Options& options, net::Network& network) {
  if (options.engine == Engine::Chromium) co_return co_await launch_chromium(options, network);
  auto browser = std::make_unique<LightBrowser>(options, network, std::make_shared<Zygote>(options));
  CO_UNWRAP(browser->start());
  co_return std::move(browser);
}

}  // namespace skiff::browser
