#pragma once

#include "base/record_batch.h"
#include "host/store/sqlite.h"

namespace skiff::store {

// Pages' databases and caches, as named collections of records that mean nothing to the host.
class RecordStore {
 public:
  static constexpr int64_t quota_bytes = 256 << 20;

  struct Name {
    std::string origin;
    // Which API it belongs to.
    std::string area;
    std::string name;

    auto operator<=>(const Name&) const = default;
  };
  struct Listing {
    std::string name;
    std::string header;
  };
  struct Contents {
    std::string header;
    // In the order of their keys; see base/record_batch.h.
    std::string records;
  };

  // Before first use. Without a file, records last as long as this object.
  void keep_in(std::string path) { path_ = std::move(path); }

  // Changes whenever the collection does.
  int64_t revision(const Name& name) const;
  // Oldest first.
  Result<std::vector<Listing>> list(std::string_view origin, std::string_view area);
  // Nothing if there is no such collection.
  Result<std::optional<Contents>> read(const Name& name);
  // Atomic. It makes the collection if need be, and fails with QuotaExceededError past the origin's quota.
  Result<void> write(const Name& name, std::string_view header, std::span<const channel::Record> changes);
  Result<void> remove(const Name& name);

 private:
  Result<void> open();
  // 0 if there is none.
  Result<int64_t> find(const Name& name);
  Result<void> apply(const Name& name, std::string_view header, std::span<const channel::Record> changes);

  std::string path_ = ":memory:";
  std::unique_ptr<Sqlite> database_;
  std::map<Name, int64_t> revisions_;
};

}  // namespace skiff::store
