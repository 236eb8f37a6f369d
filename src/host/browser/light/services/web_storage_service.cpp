#include "host/browser/light/services/web_storage_service.h"

#include "base/strings.h"
#include "host/io/log.h"

namespace skiff::browser {
namespace {

// The engine enforces the quota. This bound is for one that does not; a UTF-16 unit takes up to three bytes.
constexpr size_t max_area_bytes = 4 * channel::web_storage_quota_units;
// One site can have any number of origins.
constexpr size_t max_total_bytes = 128U << 20U;
constexpr size_t bytes_between_measurements = 1U << 20U;

size_t measure(const store::StorageArea& area) {
  size_t bytes = 0;
  for (const auto& [key, value] : area) bytes += key.size() + value.size();
  return bytes;
}

size_t measure(const store::LocalStorage& areas) {
  size_t bytes = 0;
  for (const auto& [origin, area] : areas) bytes += measure(area);
  return bytes;
}

}  // namespace

WebStorageService::WebStorageService(EngineLink& link, Context& context, store::LocalStorage& tab_storage)
    : link_(link), context_(context), tab_storage_(tab_storage) {
  context_.storage_users.insert(this);
}

bool WebStorageService::is_shared(const std::string& origin, const Json& params) {
  return params["kind"].string() == "local" && origin.starts_with("http") &&
         params["partition"].string().empty();
}

std::string WebStorageService::key_of(const std::string& origin, const Json& params) {
  const std::string& partition = params["partition"].string();
  return concat(params["kind"].string() == "local" ? "local " : "session ", origin,
                partition.empty() ? "" : " ", partition);
}

store::StorageArea& WebStorageService::area_of(const std::string& origin, const Json& params) {
  return is_shared(origin, params) ? context_.local_storage[origin] : tab_storage_[key_of(origin, params)];
}

Json WebStorageService::load(const std::string& origin, const Json& params) {
  loaded_.try_emplace(key_of(origin, params));
  Json items = Json::array();
  for (const auto& [key, value] : area_of(origin, params)) items.push(Json::Array{key, value});
  return Json::object().set("items", std::move(items));
}

void WebStorageService::change(const std::string& origin, const Json& params) {
  Loaded& loaded = loaded_[key_of(origin, params)];
  ++loaded.changes_seen;
  store::StorageArea& area = area_of(origin, params);
  const Json& key = params["key"];
  const Json& value = params["value"];
  const size_t bytes = value.is_string() ? key.string().size() + value.string().size() : 0;
  if (bytes > 0 && (bytes_added_ += bytes) > bytes_between_measurements) {
    const size_t replaced = area.contains(key.string()) ? area[key.string()].size() : 0;
    if (measure(area) - replaced + bytes > max_area_bytes) return invalidate(origin);
    if (measure(is_shared(origin, params) ? context_.local_storage : tab_storage_) - replaced + bytes >
        max_total_bytes) {
      log::warn("profile", concat("local storage is full, so an item of ", origin, " was dropped"));
      return invalidate(origin);
    }
    bytes_added_ = 0;
  }

  Json change{{"origin", origin}, {"key", key}, {"value", value}, {"url", params["url"].string()}};
  if (!key.is_string()) {
    area.clear();
  } else {
    if (auto old = area.extract(key.string())) change.set("oldValue", std::move(old.mapped()));
    if (value.is_string()) area.emplace(key.string(), value.string());
  }
  if (!is_shared(origin, params)) return;
  for (WebStorageService* user : context_.storage_users)
    if (user != this) user->relay(origin, change);
}

void WebStorageService::relay(const std::string& origin, Json change) {
  if (const auto loaded = loaded_.find(concat("local ", origin)); loaded != loaded_.end())
    link_.notify("storage.changed", change.set("changesSeen", loaded->second.changes_seen));
}

void WebStorageService::invalidate(const std::string& origin) {
  if (loaded_.contains(concat("local ", origin))) link_.notify("storage.changed", {{"origin", origin}});
}

}  // namespace skiff::browser
