#include "host/store/record_store.h"

#include "base/strings.h"

namespace skiff::store {
namespace {

// Of the tables, and of what the engine puts in them.
constexpr int64_t format_version = 1;

Result<void> create_tables(Sqlite& database) {
  TRY(
      database.run("CREATE TABLE collections (id INTEGER PRIMARY KEY AUTOINCREMENT, origin BLOB NOT NULL, "
                   "area BLOB NOT NULL, "
                   "name BLOB NOT NULL, header BLOB NOT NULL, record_bytes INTEGER NOT NULL DEFAULT 0, "
                   "UNIQUE (origin, area, name))"));
  TRY(database.run(
      "CREATE TABLE records (collection INTEGER NOT NULL, key BLOB NOT NULL, value BLOB NOT NULL, "
      "PRIMARY KEY (collection, key))"));
  static_assert(format_version == 1);
  return database.run("PRAGMA user_version = 1");
}

std::string_view bytes_of(const Sqlite::Value& value) {
  const auto* bytes = std::get_if<std::string_view>(&value);
  return bytes ? *bytes : "";
}

}  // namespace

Result<void> RecordStore::open() {
  if (database_) return {};
  std::unique_ptr<Sqlite> database = TRY(Sqlite::open(path_));
  const int64_t version = TRY(database->number("PRAGMA user_version"));
  if (version > format_version) return fail(concat(path_, " was written by a newer Skiff"));
  TRY(database->run("PRAGMA journal_mode = WAL"));
  TRY(database->run("PRAGMA synchronous = NORMAL"));
  // One site can have any number of origins. This is 1 GiB.
  if (path_ == ":memory:") TRY(database->run("PRAGMA max_page_count = 262144"));
  if (version == 0) TRY(database->atomically([&database] { return create_tables(*database); }));
  database_ = std::move(database);
  return {};
}

Result<int64_t> RecordStore::find(const Name& name) {
  TRY(open());
  return database_->number("SELECT id FROM collections WHERE origin = ? AND area = ? AND name = ?",
                           {name.origin, name.area, name.name});
}

int64_t RecordStore::revision(const Name& name) const {
  const auto found = revisions_.find(name);
  return found == revisions_.end() ? 0 : found->second;
}

Result<std::vector<RecordStore::Listing>> RecordStore::list(std::string_view origin, std::string_view area) {
  TRY(open());
  std::vector<Listing> listed;
  TRY(database_->run("SELECT name, header FROM collections WHERE origin = ? AND area = ? ORDER BY id",
                     {origin, area}, [&listed](Sqlite::Row row) {
                       listed.emplace_back(std::string(bytes_of(row[0])), std::string(bytes_of(row[1])));
                     }));
  return listed;
}

Result<std::optional<RecordStore::Contents>> RecordStore::read(const Name& name) {
  const int64_t id = TRY(find(name));
  if (id == 0) return std::nullopt;
  Contents contents;
  TRY(database_->run("SELECT header FROM collections WHERE id = ?", {id},
                     [&contents](Sqlite::Row row) { contents.header = bytes_of(row[0]); }));
  TRY(database_->run("SELECT key, value FROM records WHERE collection = ? ORDER BY key", {id},
                     [&contents](Sqlite::Row row) {
                       channel::append_record(contents.records, {bytes_of(row[0]), bytes_of(row[1])});
                     }));
  return contents;
}

Result<void> RecordStore::write(const Name& name, std::string_view header,
                                std::span<const channel::Record> changes) {
  TRY(open());
  TRY(database_->atomically([&] { return apply(name, header, changes); }));
  ++revisions_[name];
  return {};
}

Result<void> RecordStore::apply(const Name& name, std::string_view header,
                                std::span<const channel::Record> changes) {
  const int64_t id =
      TRY(database_->number("INSERT INTO collections (origin, area, name, header) VALUES (?, ?, ?, ?) "
                            "ON CONFLICT DO UPDATE SET header = excluded.header RETURNING id",
                            {name.origin, name.area, name.name, header}));
  int64_t growth = 0;
  for (const auto& [key, value] : changes) {
    // Eight bytes a record are for its framing, so that a whole collection fits in one message.
    growth -= TRY(database_->number(
        "DELETE FROM records WHERE collection = ? AND key = ? RETURNING length(key) + length(value) + 8",
        {id, key}));
    if (!value) continue;
    TRY(database_->run("INSERT INTO records VALUES (?, ?, ?)", {id, key, *value}));
    growth += std::ssize(key) + std::ssize(*value) + 8;
  }
  TRY(database_->run("UPDATE collections SET record_bytes = record_bytes + ? WHERE id = ?", {growth, id}));
  const int64_t used = TRY(database_->number(
      "SELECT sum(record_bytes + length(name) + length(header)) FROM collections WHERE origin = ?",
      {name.origin}));
  if (used <= quota_bytes) return {};
  return fail(ErrorKind{"QuotaExceededError"}, concat(name.origin, " may store ", quota_bytes >> 20, " MiB"));
}

Result<void> RecordStore::remove(const Name& name) {
  const int64_t id = TRY(find(name));
  ++revisions_[name];
  return database_->atomically([&]() -> Result<void> {
    TRY(database_->run("DELETE FROM records WHERE collection = ?", {id}));
    return database_->run("DELETE FROM collections WHERE id = ?", {id});
  });
}

}  // namespace skiff::store
