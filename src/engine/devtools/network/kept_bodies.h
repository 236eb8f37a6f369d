#pragma once

#include <deque>

#include "engine/web/fetch/event_stream_parser.h"
#include "engine/web/fetch/fetch_request.h"

namespace skiff::devtools {

// What a session keeps of requests, for a client that asks afterwards. Older ones make way for newer ones.
class KeptBodies {
 public:
  static constexpr size_t default_limit = 100U << 20U;

  struct Entry {
    std::string request_id;
    web::SharedBytes post_data;
    // The timestamp of its latest hop.
    double started = 0;
    std::optional<url::MimeType> type;
    std::optional<web::EventStreamParser> events;
    // Shorter than `received` once it has made way.
    std::string bytes;
    size_t received = 0;
    bool must_be_text = false;
    bool is_finished = false;
  };

  Entry* find(std::string_view request_id);
  Entry& begin_hop(const std::string& request_id, web::SharedBytes post_data);
  void append(Entry& entry, std::string_view bytes);

  size_t total_limit = default_limit;
  size_t limit_for_each = default_limit;

 private:
  void drop_content(Entry& entry);
  void make_room();

  std::deque<Entry> entries_;
  size_t kept_bytes_ = 0;
};

}  // namespace skiff::devtools
