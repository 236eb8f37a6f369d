#include "engine/web/storage/storage.h"
#include "engine/web/dom/document.h"

#include "base/strings.h"
#include "engine/web/html/navigable.h"
#include "engine/web/storage/storage_event.h"

namespace skiff::web {
namespace {

struct LocalStorage final : Storage {
  explicit LocalStorage(GlobalScope& window) : Storage(window, "local") {}
};

struct SessionStorage final : Storage {
  explicit SessionStorage(GlobalScope& window) : Storage(window, "session") {}
};

struct WorkerPartition final : js::Cell {
  std::string name;
};

std::string foreign_top_origin(const Window& window) {
  if (!window.navigable()) return "detached";
  return window.site_for_cookies().empty() ? window.navigable()->top().window().origin().serialize() : "";
}

// Each window has its own session storage, and a frame of another site its own storage under each top page.
std::string partition_of(const Window& window, std::string_view kind) {
  const bool is_per_window = kind == "session" && window.navigable();
  return concat(is_per_window ? window.navigable()->top().session_name : "", foreign_top_origin(window));
}

}  // namespace

StorageArea& storage_area_of(const Window& window, std::string_view kind) {
  return StorageArea::of(kind, storage_origin(window).value_or(""), partition_of(window, kind));
}

Storage::Storage(GlobalScope& window, std::string_view kind)
    : window_(&window), area_(storage_area_of(static_cast<Window&>(window), kind)) {
  if (!window.is_active()) return;
  area_.views.push_back(this);
  window.on_deactivation(this, [this] { std::erase(area_.views, this); });
}

const std::string* Storage::get_item(std::string_view key) const {
  const auto found = area_.items().find(key);
  return found == area_.items().end() ? nullptr : &found->second;
}

Result<void> Storage::set_item(std::string key, std::string value) {
  return change({.key = std::move(key), .new_value = std::move(value)});
}

void Storage::remove_item(std::string key) { std::ignore = change({.key = std::move(key)}); }
void Storage::clear() { std::ignore = change({}); }

Result<void> Storage::change(StorageChange change) {
  change.url = window_->url().href();
  return area_.change(std::move(change), this);
}

std::vector<std::string> Storage::supported_names() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : area_.items()) names.push_back(key);
  return names;
}

void Storage::queue_event(const StorageChange& change) {
  window_->queue_task([this, change] {
    fire_event(*window_, *js::make<StorageEvent>("storage"_atom, EventFlags::None, change, this));
  });
}

void Storage::Trace(js::Visitor* visitor) const {
  js::trace(visitor, window_);
  Wrappable::Trace(visitor);
}

Result<Storage*> local_storage(Window& window) {
  TRY(storage_origin(window));
  return &window.supplement<LocalStorage>();
}

Result<Storage*> session_storage(Window& window) {
  TRY(storage_origin(window));
  return &window.supplement<SessionStorage>();
}

void copy_session_storage(Window& from, Window& to) {
  const Result<Storage*> source = session_storage(from);
  const Result<Storage*> copy = session_storage(to);
  if (!source || !copy || from.site_for_cookies().empty()) return;
  for (const std::string& key : (*source)->supported_names())
    std::ignore = (*copy)->set_item(key, *(*source)->get_item(key));
}

void watch_storage(Window& window) {
  // The host tells a process of changes once it has loaded the area.
  if (const Result<Storage*> local = local_storage(window)) (*local)->length();
  std::ignore = session_storage(window);
}

std::string storage_partition(GlobalScope& global) {
  const Document* document = global.associated_document();
  if (!document) return global.supplement<WorkerPartition>().name;
  return document->window() ? foreign_top_origin(*document->window()) : "detached";
}

void set_storage_partition(GlobalScope& worker, std::string partition) {
  worker.supplement<WorkerPartition>().name = std::move(partition);
}

Result<std::string> storage_origin(const GlobalScope& global) {
  if (global.url().scheme() == "file") return "file://";
  if (global.origin().is_opaque()) return fail(DomError::Security, "An opaque origin has no storage.");
  return global.origin().serialize();
}

}  // namespace skiff::web
