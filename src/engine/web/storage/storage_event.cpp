#include "engine/web/storage/storage_event.h"

#include "idl/storage_event_init.h"

namespace skiff::web {

StorageEvent* StorageEvent::create(std::string_view type, const StorageEventInit& init) {
  return js::make<StorageEvent>(Atom(type), event_flags(init),
                                StorageChange{init.key, init.old_value, init.new_value, init.url},
                                init.storage_area);
}

void StorageEvent::init_storage_event(std::string_view type, bool bubbles, bool cancelable, Text key,
                                      Text old_value, Text new_value, std::string url, Storage* area) {
  if (is_dispatching()) return;
  init_event(type, bubbles, cancelable);
  change_ = {std::move(key), std::move(old_value), std::move(new_value), std::move(url)};
  area_ = area;
}

void StorageEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, area_);
  Event::Trace(visitor);
}

}  // namespace skiff::web
