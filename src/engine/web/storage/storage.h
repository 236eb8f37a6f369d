#pragma once

#include "engine/web/html/window.h"
#include "engine/web/storage/storage_area.h"

namespace skiff::web {

// One window's view of an area. https://html.spec.whatwg.org/#the-storage-interface
class Storage : public js::Wrappable {
  SKIFF_INTERFACE(Storage);

 public:
  Storage(GlobalScope& window, std::string_view kind);

  uint32_t length() const { return area_.items().size(); }
  const std::string* key(uint32_t index) const { return area_.key_at(index); }
  const std::string* get_item(std::string_view key) const;
  Result<void> set_item(std::string key, std::string value);
  void remove_item(std::string key);
  void clear();
  std::vector<std::string> supported_names() const;

  void queue_event(const StorageChange& change);

  js::Realm* home_realm() const override { return window_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  Result<void> change(StorageChange change);

  js::Member<GlobalScope> window_;
  StorageArea& area_;
};

// `kind` is "local" or "session".
StorageArea& storage_area_of(const Window& window, std::string_view kind);
Result<Storage*> local_storage(Window& window);
Result<Storage*> session_storage(Window& window);
// For a popup, which starts with its opener's.
void copy_session_storage(Window& from, Window& to);
// A window that listens for `storage` gets its events, though it has never touched storage.
void watch_storage(Window& window);

// The name under which the host keeps the global's data.
Result<std::string> storage_origin(const GlobalScope& global);
// Under a page of another site, that page's origin; otherwise empty. A worker takes its owner's.
std::string storage_partition(GlobalScope& global);
void set_storage_partition(GlobalScope& worker, std::string partition);

}  // namespace skiff::web
