#include "host/browser/chromium/local_storage.h"

#include "base/strings.h"

namespace skiff::browser {
namespace {

constexpr std::string_view read_items =
    "Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i))"
    ".map((name) => ({ name, value: localStorage.getItem(name) }))";
constexpr std::string_view write_items =
    "((items) => { localStorage.clear(); for (const { name, value } of items) localStorage.setItem(name, "
    "value); })";

Task<Result<Json>> visit_origins(const cdp::Session& browser, const Json& target, bool writes,
                                 const Json& origins) {
  const Json attached =
      CO_TRY(browser.call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}));
  const cdp::Session page(
      browser.client(), attached["sessionId"].string(), [&page](auto method, const Json& params) {
        if (method == "Fetch.requestPaused")
          page.call(
              "Fetch.fulfillRequest",
              {{"requestId", params["requestId"]}, {"responseCode", 200}, {"body", base64_encode("<html>")}});
      });
  page.call("Network.enable");
  page.call("Network.setBypassServiceWorker", {{"bypass", true}});
  CO_TRY(page.call("Fetch.enable"));

  Json found = Json::array();
  for (const Json& entry : origins.items()) {
    const Json& origin = writes ? entry["origin"] : entry;
    CO_TRY(page.call("Page.navigate", {{"url", origin}}));
    const std::string expression =
        writes ? concat(write_items, "(", entry["localStorage"].dump(), ")") : std::string(read_items);
    const Json evaluated =
        CO_TRY(page.call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}}));
    if (evaluated.contains("exceptionDetails"))
      co_return fail(concat("the local storage of ", origin.string(), " is full or cannot be reached"));
    if (!writes) found.push({{"origin", origin}, {"localStorage", evaluated["result"]["value"]}});
  }
  co_return Json{{"origins", std::move(found)}};
}

}  // namespace

Task<Result<Json>> access_local_storage(const cdp::Session& browser, bool writes, Json params) {
  const Json origins = params.take("origins");
  if (origins.items().empty()) co_return Json{{"origins", Json::array()}};
  params.set("url", "about:blank");
  params.set("background", true);
  const Json target = CO_TRY(browser.call("Target.createTarget", params));
  const Result<Json> outcome = co_await visit_origins(browser, target["targetId"], writes, origins);
  std::ignore = co_await browser.call("Target.closeTarget", target);
  co_return outcome;
}

}  // namespace skiff::browser
