#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skiff::web {

// https://html.spec.whatwg.org/#event-stream-interpretation
class EventStreamParser {
 public:
  struct Message {
    std::string type;
    std::string data;
  };

  // Consumes bytes up to the end of the next message, or all of them.
  std::optional<Message> next(std::string_view& bytes);
  // For a new connection, which keeps the two below.
  void restart() { stream_ = {.id = last_event_id}; }

  std::string last_event_id;
  double retry_ms = 3000;

 private:
  struct Stream {
    std::string line;
    std::string type;
    std::string data;
    std::string id;
    bool is_first_line = true;
    bool after_carriage_return = false;
  };

  std::optional<Message> end_message();
  void read_field(std::string_view line);

  Stream stream_;
};

}  // namespace skiff::web
