#include "engine/web/file/blob_url_store.h"

#include <mutex>

#include "base/strings.h"
#include "engine/web/crypto/random.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

struct Registration {
  BlobUrlEntry entry;
  const GlobalScope* owner;
};

struct Store {
  std::mutex mutex;
  std::map<std::string, Registration, std::less<>> by_url;
};

Store& store() {
  static Store& instance = *new Store;
  return instance;
}

}  // namespace

std::string register_blob_url(GlobalScope& scope, std::shared_ptr<const std::string> bytes,
                              std::string type) {
  std::string url = concat("blob:", scope.origin().serialize(), '/', generate_uuid());
  if (!scope.is_active()) return url;
  scope.on_deactivation(&store(), [owner = &scope] {
    const std::scoped_lock lock(store().mutex);
    std::erase_if(store().by_url, [&](const auto& item) { return item.second.owner == owner; });
  });
  const std::scoped_lock lock(store().mutex);
  store().by_url.emplace(url, Registration{{std::move(bytes), std::move(type), scope.origin()}, &scope});
  return url;
}

void revoke_blob_url(const GlobalScope& scope, const url::Url& url) {
  const std::scoped_lock lock(store().mutex);
  const auto found = store().by_url.find(url.href());
  if (found != store().by_url.end() && found->second.entry.origin == scope.origin())
    store().by_url.erase(found);
}

std::optional<BlobUrlEntry> resolve_blob_url(const url::Url& url) {
  if (url.scheme() != "blob") return std::nullopt;
  const std::scoped_lock lock(store().mutex);
  const auto found = store().by_url.find(url.href_without_fragment());
  if (found == store().by_url.end()) return std::nullopt;
  return found->second.entry;
}

}  // namespace skiff::web
