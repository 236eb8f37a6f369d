#pragma once

#include "engine/web/dom/event.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {

struct StorageEventInit;

// https://html.spec.whatwg.org/#the-storageevent-interface
class StorageEvent final : public Event {
  SKIFF_INTERFACE(StorageEvent);

 public:
  using Text = std::optional<std::string>;

  StorageEvent(Atom type, EventFlags flags, StorageChange change, Storage* area)
      : Event(type, flags), change_(std::move(change)), area_(area) {}
  static StorageEvent* create(std::string_view type, const StorageEventInit& init);

  const Text& key() const { return change_.key; }
  const Text& old_value() const { return change_.old_value; }
  const Text& new_value() const { return change_.new_value; }
  const std::string& url() const { return change_.url; }
  Storage* storage_area() const { return area_; }
  void init_storage_event(std::string_view type, bool bubbles, bool cancelable, Text key, Text old_value,
                          Text new_value, std::string url, Storage* area);

  void Trace(js::Visitor* visitor) const override;

 private:
  StorageChange change_;
  js::Member<Storage> area_;
};

}  // namespace skiff::web
