#include "engine/web/fetch/event_stream_parser.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "base/unicode.h"
#include "url/encoding.h"

namespace skiff::web {

std::optional<EventStreamParser::Message> EventStreamParser::next(std::string_view& bytes) {
  while (!bytes.empty()) {
    const char byte = bytes.front();
    bytes.remove_prefix(1);
    if (std::exchange(stream_.after_carriage_return, byte == '\r') && byte == '\n') continue;
    if (byte != '\r' && byte != '\n') {
      stream_.line += byte;
      continue;
    }
    const std::string raw = std::exchange(stream_.line, {});
    const std::string line =
        std::exchange(stream_.is_first_line, false) ? url::decode_utf8_dropping_bom(raw) : decode_utf8(raw);
    if (!line.empty())
      read_field(line);
    else if (std::optional<Message> message = end_message())
      return message;
  }
  return std::nullopt;
}

void EventStreamParser::read_field(std::string_view line) {
  const std::string_view field = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
  if (value.starts_with(' ')) value.remove_prefix(1);

  if (field == "event") stream_.type = value;
  if (field == "data") stream_.data += concat(value, '\n');
  if (field == "id" && !value.contains('\0')) stream_.id = value;
  if (field != "retry" || !std::ranges::all_of(value, is_ascii_digit)) return;
  if (const std::optional<int64_t> milliseconds = parse_integer(value))
    retry_ms = static_cast<double>(*milliseconds);
}

std::optional<EventStreamParser::Message> EventStreamParser::end_message() {
  last_event_id = stream_.id;
  Message message{std::exchange(stream_.type, {}), std::exchange(stream_.data, {})};
  if (message.data.empty()) return std::nullopt;
  message.data.pop_back();
  if (message.type.empty()) message.type = "message";
  return message;
}

}  // namespace skiff::web
