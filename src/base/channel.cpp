#include "base/channel.h"

#include <cstring>

#include "base/strings.h"

namespace skiff::channel {
namespace {

struct Header {
  uint32_t type;
  uint32_t id;
  uint32_t json_size;
  uint32_t bytes_size;
};

}  // namespace

void encode(std::string& out, Type type, uint32_t id, std::string_view json, std::string_view bytes) {
  const Header header{static_cast<uint32_t>(type), id, static_cast<uint32_t>(json.size()),
                      static_cast<uint32_t>(bytes.size())};
  out.append(reinterpret_cast<const char*>(&header), sizeof header).append(json).append(bytes);
}

void Decoder::feed(std::string_view bytes) {
  buffer_.erase(0, position_).append(bytes);
  position_ = 0;
}

Result<std::optional<Message>> Decoder::next() {
  const std::string_view unread = std::string_view(buffer_).substr(position_);
  Header header{};
  if (unread.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, unread.data(), sizeof header);

  const size_t size = size_t{header.json_size} + header.bytes_size;
  if (header.type > static_cast<uint32_t>(Type::Notice))
    return fail(concat("unknown message type ", header.type));
  if (size > max_message_bytes) return fail(concat("a message of ", size, " bytes is over the limit"));
  if (unread.size() < sizeof header + size) return std::nullopt;

  position_ += sizeof header + size;
  return Message{static_cast<Type>(header.type), header.id,
                 std::string(unread.substr(sizeof header, header.json_size)),
                 std::string(unread.substr(sizeof header + header.json_size, header.bytes_size))};
}

}  // namespace skiff::channel
