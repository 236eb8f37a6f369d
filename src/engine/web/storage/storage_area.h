#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/json.h"

namespace skiff::web {

class Storage;

// With no key, the area was cleared.
struct StorageChange {
  std::optional<std::string> key;
  std::optional<std::string> old_value;
  std::optional<std::string> new_value;
  std::string url;
};

// This process's copy of one origin's local or session storage. The host has the original, and hears of every
// change. Only the main thread uses it.
class StorageArea {
 public:
  using Items = std::map<std::string, std::string, std::less<>>;
  using Listeners = std::map<const void*, std::function<void(const StorageArea&, const StorageChange&)>>;

  // `kind` is "local" or "session". An origin has an area for each `partition`, and shares only the one with
  // no name.
  static StorageArea& of(std::string_view kind, const std::string& origin, const std::string& partition = {});
  StorageArea(std::string_view kind, std::string origin, std::string partition)
      : kind_(kind), origin_(std::move(origin)), partition_(std::move(partition)) {}

  // Each hears of every change to any area.
  static Listeners& listeners();

  const std::string& kind() const { return kind_; }
  const std::string& origin() const { return origin_; }
  const Items& items();
  const std::string* key_at(size_t index);
  // Ignores a change that would change nothing. `source` is null for a client's.
  Result<void> change(StorageChange change, const Storage* source);
  void receive_from_host(const Json& params);

  // Those of active windows, which get its events.
  std::vector<Storage*> views;

 private:
  void apply(const StorageChange& change);
  void announce(const StorageChange& change, const Storage* source) const;

  std::string kind_;
  std::string origin_;
  std::string partition_;
  std::optional<Items> items_;
  size_t used_units_ = 0;
  int64_t changes_sent_ = 0;
  // Where key_at() last was, since pages go through the keys in order.
  std::optional<std::pair<size_t, Items::const_iterator>> cursor_;
};

// The notice storage.changed.
void receive_storage_change(const Json& params);

}  // namespace skiff::web
