#include "host/batch/frontier.h"

#include "host/net/date.h"

namespace skiff::batch {
namespace {

using Row = store::Sqlite::Row;

// The time of a host that waits for its running pages.
constexpr io::Milliseconds parked = INT64_MAX;

int64_t number(Row row, size_t column) { return std::get<int64_t>(row[column]); }
std::string text(Row row, size_t column) { return std::string(std::get<std::string_view>(row[column])); }

}  // namespace

io::Milliseconds wall_time() { return static_cast<io::Milliseconds>(net::current_time() * 1000); }

Result<void> Frontier::create_tables() {
  TRY(database_.run(
      "CREATE TABLE items (id INTEGER PRIMARY KEY, url, host, depth, row, fields, source, problem,"
      " attempts DEFAULT 0, due DEFAULT 0, is_taken DEFAULT 0)"));
  TRY(database_.run("CREATE INDEX items_in_order ON items (host, is_taken, depth, due)"));
  TRY(database_.run("CREATE TABLE hosts (name PRIMARY KEY, ready_at) WITHOUT ROWID"));
  TRY(database_.run("CREATE INDEX hosts_in_order ON hosts (ready_at)"));
  return database_.run("CREATE TABLE seen (url PRIMARY KEY) WITHOUT ROWID");
}

Result<void> Frontier::recover(io::Milliseconds not_before) {
  TRY(database_.run("INSERT OR IGNORE INTO hosts SELECT host, 0 FROM items WHERE is_taken"));
  TRY(database_.run("UPDATE items SET is_taken = 0 WHERE is_taken"));
  TRY(database_.run("UPDATE hosts SET ready_at = ?1 WHERE ready_at < ?1 OR ready_at = ?2",
                    {not_before, parked}));
  pages_left_ = TRY(database_.number("SELECT count(*) FROM items WHERE depth >= 0"));
  return {};
}

Result<bool> Frontier::mark_seen(std::string_view url) {
  return TRY(database_.number("INSERT OR IGNORE INTO seen VALUES (?) RETURNING 1",
                              {url.substr(0, url.find('#'))})) == 1;
}

Result<void> Frontier::add(const Item& item) {
  // A site's front page may be both where its sitemaps are looked for and a page in them.
  const bool is_new = TRY(mark_seen(item.is_sitemap() ? "sitemap " + item.url : item.url));
  if (!is_new && item.row == 0) return {};
  TRY(database_.run(
      "INSERT INTO items (url, host, depth, row, fields, source, problem) VALUES (?, ?, ?, ?, ?, ?, ?)",
      {item.url, item.host, item.depth, item.row, item.fields, item.source, item.problem}));
  if (!item.is_sitemap()) ++pages_left_;
  return database_.run("INSERT OR IGNORE INTO hosts VALUES (?, 0)", {item.host});
}

Result<void> Frontier::schedule(std::string_view host, io::Milliseconds ready_at) {
  return database_.run("INSERT OR REPLACE INTO hosts VALUES (?, ?)", {host, ready_at});
}

// With no item, the host has moved back in the queue or left it.
Result<std::optional<Item>> Frontier::take_from(const std::string& host, int64_t pages_per_host,
                                                io::Milliseconds now) {
  std::optional<Item> item;
  io::Milliseconds due = 0;
  TRY(
      database_.run("SELECT id, url, depth, row, fields, source, problem, attempts, due FROM items"
                    " WHERE host = ? AND is_taken = 0 ORDER BY depth, due, id LIMIT 1",
                    {host}, [&](Row row) {
                      item = {number(row, 0), text(row, 1), host,         number(row, 2), number(row, 3),
                              text(row, 4),   text(row, 5), text(row, 6), number(row, 7)};
                      due = number(row, 8);
                    }));
  if (!item) {
    TRY(database_.run("DELETE FROM hosts WHERE name = ?", {host}));
    return std::nullopt;
  }
  const bool must_wait =
      TRY(database_.number(
          "SELECT count(*) >= ? OR min(depth) < ? FROM items WHERE host = ? AND is_taken = 1",
          {pages_per_host, item->depth, host})) == 1;
  TRY(schedule(host, must_wait ? parked : std::max(due, now)));
  if (must_wait || due > now) return std::nullopt;
  TRY(database_.run("UPDATE items SET is_taken = 1 WHERE id = ?", {item->id}));
  return item;
}

Result<Frontier::Next> Frontier::take(int64_t pages_per_host, const ReadyTime& ready_time) {
  for (;;) {
    // Hosts that have begun come first, while their robots.txt and connections are still at hand.
    std::optional<std::string> ready;
    TRY(database_.run("SELECT name FROM hosts WHERE ready_at <= ? ORDER BY ready_at DESC LIMIT 1",
                      {wall_time()}, [&](Row row) { ready = text(row, 0); }));
    if (!ready) {
      const io::Milliseconds soonest =
          TRY(database_.number("SELECT coalesce(min(ready_at), ?) FROM hosts", {parked}));
      return soonest == parked ? Next{} : Next{.ready_at = soonest};
    }
    const std::string& host = *ready;
    if (const io::Milliseconds later = ready_time(host); later > wall_time())
      TRY(schedule(host, later));
    else if (std::optional<Item> item = TRY(take_from(host, pages_per_host, wall_time())))
      return Next{.item = std::move(item)};
  }
}

Result<void> Frontier::finish(const Item& item, io::Milliseconds host_ready_at) {
  TRY(database_.run("DELETE FROM items WHERE id = ?", {item.id}));
  if (!item.is_sitemap()) --pages_left_;
  // A host with nothing left must not keep the job waiting for its rest to end.
  if (TRY(database_.number("SELECT 1 FROM items WHERE host = ? AND is_taken = 0 LIMIT 1", {item.host})) == 0)
    return database_.run("DELETE FROM hosts WHERE name = ?", {item.host});
  return schedule(item.host, host_ready_at);
}

Result<void> Frontier::retry(const Item& item, io::Milliseconds due, io::Milliseconds host_ready_at) {
  TRY(database_.run("UPDATE items SET is_taken = 0, attempts = attempts + 1, due = ? WHERE id = ?",
                    {due, item.id}));
  return schedule(item.host, host_ready_at);
}

}  // namespace skiff::batch
