#pragma once

#include <deque>

#include "host/driver/tab.h"

namespace skiff::tools::governed {

// A tab's latest console messages and requests, without headers, bodies, queries or fragments.
class Diagnostics {
 public:
  struct Entry {
    uint64_t number;
    // Of the frame that it came from.
    std::string host;
    bool is_problem;
    Json shown;
  };

  // Collects from now on.
  void start(driver::Tab& tab);
  // The slot has another tab.
  void watch(driver::Tab& tab) const;
  void on_event(std::string_view method, const Json& params);

  const std::deque<Entry>& entries() const { return entries_; }
  std::string cursor_after(uint64_t number);
  std::optional<uint64_t> find_cursor(const std::string& cursor) const;

 private:
  void on_network_event(std::string_view method, const Json& params);
  void add(std::string host, bool is_problem, Json shown);

  bool is_collecting_ = false;
  uint64_t last_number_ = 0;
  std::deque<Entry> entries_;
  std::map<int64_t, std::string> hosts_by_context_;
  std::map<std::string, Entry> requests_;
  std::map<uint64_t, std::string> cursors_;
};

}  // namespace skiff::tools::governed
