#pragma once

#include "host/batch/item.h"
#include "host/io/loop.h"
#include "host/store/sqlite.h"

namespace skiff::batch {

// Since 1970, so that a time means the same to the run that resumes a job.
io::Milliseconds wall_time();

// The work that is left, and every URL that has been seen. Both are in the database, not in memory.
//
// A slow host holds up no other. Each host's pages go depth by depth, so a page's depth
// is that of the shortest way to it.
class Frontier {
 public:
  // When a host may next be asked, in wall time.
  using ReadyTime = std::function<io::Milliseconds(const std::string& host)>;
  struct Next {
    std::optional<Item> item;
    // Without an item: when to ask again. Absent when only the end of running work can change the answer.
    std::optional<io::Milliseconds> ready_at;
  };

  explicit Frontier(store::Sqlite& database) : database_(database) {}

  Result<void> create_tables();
  // Puts back what an earlier run had taken, and lets no host be asked before `not_before`.
  Result<void> recover(io::Milliseconds not_before);

  // Whether the URL is new.
  Result<bool> mark_seen(std::string_view url);
  // A row of the input is always added, anything else only if its URL is new.
  Result<void> add(const Item& item);
  Result<Next> take(int64_t pages_per_host, const ReadyTime& ready_time);
  // These end the work on an item that was taken.
  Result<void> finish(const Item& item, io::Milliseconds host_ready_at);
  Result<void> retry(const Item& item, io::Milliseconds due, io::Milliseconds host_ready_at);

  // Of those that wait or run.
  int64_t pages_left() const { return pages_left_; }

 private:
  Result<void> schedule(std::string_view host, io::Milliseconds ready_at);
  Result<std::optional<Item>> take_from(const std::string& host, int64_t pages_per_host,
                                        io::Milliseconds now);

  store::Sqlite& database_;
  int64_t pages_left_ = 0;
};

}  // namespace skiff::batch
