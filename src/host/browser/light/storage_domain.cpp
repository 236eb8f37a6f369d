// https://chromedevtools.github.io/devtools-protocol/tot/Storage/
#include "base/strings.h"
#include "host/browser/light/light_browser.h"
#include "host/browser/light/network/cookie_commands.h"

namespace skiff::browser {
namespace {

void clear_cookies_of(const url::Url& url, net::CookieJar& jar) {
  const std::string_view host = url.hostname();
  for (net::Cookie& cookie : jar.all()) {
    if (cookie.domain != host && (cookie.host_only || !host.ends_with(concat('.', cookie.domain)))) continue;
    cookie.expires = 0;
    jar.put(std::move(cookie));
  }
}

Result<void> clear_records(const std::string& origin, const std::string& area, store::RecordStore& records) {
  for (const auto& [name, header] : TRY(records.list(origin, area)))
    TRY(records.remove({origin, area, name}));
  return {};
}

void replace_local_storage(Context& context, const std::string& origin, store::StorageArea area) {
  context.local_storage[origin] = std::move(area);
  for (WebStorageService* user : context.storage_users) user->invalidate(origin);
}

}  // namespace

std::span<const LightBrowser::Method> LightBrowser::storage_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"Storage.getCookies", &LightBrowser::get_cookies},
      {"Storage.setCookies", &LightBrowser::set_cookies},
      {"Storage.clearCookies", &LightBrowser::clear_cookies},
      {"Storage.clearDataForOrigin", &LightBrowser::clear_data_for_origin},
      {"LP.getLocalStorage", &LightBrowser::get_local_storage},
      {"LP.setLocalStorage", &LightBrowser::set_local_storage},
  });
  return methods;
}

Result<Json> LightBrowser::get_cookies(const Command& command) {
  Json cookies = Json::array();
  for (const net::Cookie& cookie : TRY(context_of(command))->cookies.all())
    cookies.push(describe_cookie(cookie));
  return Json{{"cookies", std::move(cookies)}};
}

Result<Json> LightBrowser::set_cookies(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  TRY(put_cookies(context->cookies, command.params["cookies"]));
  return Json::object();
}

Result<Json> LightBrowser::clear_cookies(const Command& command) {
  TRY(context_of(command))->cookies.clear();
  return Json::object();
}

Result<Json> LightBrowser::clear_data_for_origin(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  std::set<std::string_view> types;
  for (const std::string_view type : split(command.params["storageTypes"].string(), ','))
    if (is_one_of(trim(type), {"all", "cookies", "local_storage", "indexeddb", "cache_storage",
                               "file_systems", "shader_cache", "service_workers", "storage_buckets"}))
      types.insert(trim(type));
  if (types.empty()) return fail(cdp::bad_params, "No valid storage type specified");
  const std::optional<url::Url> url = url::Url::parse(command.params["origin"].string());
  if (!url || !url->is_http()) return Json::object();

  const std::string origin = url->origin().serialize();
  const auto clears = [&](std::string_view type) { return types.contains(type) || types.contains("all"); };
  if (clears("cookies")) clear_cookies_of(*url, context->cookies);
  if (clears("local_storage")) replace_local_storage(*context, origin, {});
  if (clears("indexeddb")) TRY(clear_records(origin, "indexeddb", context->records));
  if (clears("cache_storage")) TRY(clear_records(origin, "caches", context->records));
  return Json::object();
}

Result<Json> LightBrowser::get_local_storage(const Command& command) {
  return Json{{"origins", store::local_storage_to_json(TRY(context_of(command))->local_storage)}};
}

Result<Json> LightBrowser::set_local_storage(const Command& command) {
  const std::shared_ptr<Context> context = TRY(context_of(command));
  store::LocalStorage given = TRY(store::local_storage_from_json(command.params["origins"]));
  for (auto& [origin, area] : given) replace_local_storage(*context, origin, std::move(area));
  return Json::object();
}

}  // namespace skiff::browser
