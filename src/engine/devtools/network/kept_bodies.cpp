#include "engine/devtools/network/kept_bodies.h"

#include <algorithm>

namespace skiff::devtools {
namespace {

constexpr size_t max_entries = 5000;

size_t size_of(const web::SharedBytes& bytes) { return bytes ? bytes->size() : 0; }

}  // namespace

KeptBodies::Entry* KeptBodies::find(std::string_view request_id) {
  const auto found = std::ranges::find(entries_.rbegin(), entries_.rend(), request_id, &Entry::request_id);
  return found == entries_.rend() ? nullptr : &*found;
}

KeptBodies::Entry& KeptBodies::begin_hop(const std::string& request_id, web::SharedBytes post_data) {
  if (entries_.size() == max_entries) {
    drop_content(entries_.front());
    entries_.pop_front();
  }
  Entry* earlier = find(request_id);
  Entry& entry = earlier ? *earlier : entries_.emplace_back(request_id);
  drop_content(entry);
  kept_bytes_ += size_of(post_data);
  entry.post_data = std::move(post_data);
  make_room();
  return entry;
}

void KeptBodies::append(Entry& entry, std::string_view bytes) {
  if (entry.bytes.size() == entry.received) {
    entry.bytes += bytes;
    kept_bytes_ += bytes.size();
  }
  entry.received += bytes.size();
  if (entry.received > limit_for_each) drop_content(entry);
  make_room();
}

void KeptBodies::drop_content(Entry& entry) {
  kept_bytes_ -= std::exchange(entry.bytes, {}).size() + size_of(std::exchange(entry.post_data, nullptr));
}

void KeptBodies::make_room() {
  for (auto entry = entries_.begin(); entry != entries_.end() && kept_bytes_ > total_limit; ++entry)
    drop_content(*entry);
}

}  // namespace skiff::devtools
