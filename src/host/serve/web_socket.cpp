#include "host/serve/web_socket.h"

#include <openssl/sha.h>

#include "base/big_endian.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/log.h"

namespace skiff::serve {
namespace {

constexpr size_t max_unsent_bytes = 128U << 20U;
constexpr size_t max_short_length = 125;
constexpr unsigned two_byte_length = 126;
constexpr unsigned eight_byte_length = 127;
// Of a frame's first byte, and of its second.
constexpr unsigned final_bit = 0x80;
constexpr unsigned extension_bits = 0x70;
constexpr unsigned opcode_bits = 0x0F;
constexpr unsigned masked_bit = 0x80;

std::string big_endian(uint64_t number, size_t size) {
  std::string bytes(size, '\0');
  for (size_t i = size; i-- > 0; number >>= 8U) bytes[i] = static_cast<char>(number);
  return bytes;
}

}  // namespace

bool asks_for_web_socket(const HttpRequest& request) {
  return equals_ignoring_case(net::find_header(request.headers, "Upgrade").value_or(""), "websocket");
}

HttpResponse answer_handshake(const HttpRequest& request) {
  // Any key will do: some drivers send one that is not base64.
  const auto key = net::find_header(request.headers, "Sec-WebSocket-Key");
  if (request.method != "GET" || !key || net::find_header(request.headers, "Sec-WebSocket-Version") != "13")
    return {400, {{"Sec-WebSocket-Version", "13"}}, "this is not a WebSocket handshake of version 13\n"};
  const std::string salted = concat(*key, "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
  std::string digest(SHA_DIGEST_LENGTH, '\0');
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(),
       reinterpret_cast<unsigned char*>(digest.data()));
  return {
      101,
      {{"Upgrade", "websocket"}, {"Connection", "Upgrade"}, {"Sec-WebSocket-Accept", base64_encode(digest)}}};
}

Task<std::string> WebSocket::take(size_t count) {
  if (input_.size() - taken_ < count) input_.erase(0, std::exchange(taken_, 0));
  while (input_.size() - taken_ < count) input_ += co_await connection_.read();
  std::string bytes = input_.substr(std::exchange(taken_, taken_ + count), count);
  if (taken_ == input_.size()) {
    std::string().swap(input_);
    taken_ = 0;
  }
  co_return bytes;
}

Task<std::optional<WebSocket::Frame>> WebSocket::read_frame(size_t room) {
  const std::string head = co_await take(2);
  const unsigned first = static_cast<unsigned char>(head[0]);
  const unsigned second = static_cast<unsigned char>(head[1]);
  Frame frame{static_cast<Opcode>(first & opcode_bits), (first & final_bit) != 0};
  uint64_t length = second & ~masked_bit;
  const bool is_control = frame.opcode >= Opcode::Close;
  if ((first & extension_bits) != 0 || (second & masked_bit) == 0 ||
      frame.opcode > (is_control ? Opcode::Pong : Opcode::Binary) ||
      (is_control && (!frame.is_final || length > max_short_length))) {
    close(CloseCode::BadFrame, "malformed frame");
    co_return std::nullopt;
  }
  if (length > max_short_length) length = read_big_endian(co_await take(length == two_byte_length ? 2 : 8));
  if (!is_control && length > room) {
    close(CloseCode::TooLarge, concat("a message has at most ", max_message_bytes_, " bytes"));
    co_return std::nullopt;
  }
  const std::string mask = co_await take(4);
  frame.payload = co_await take(length);
  for (size_t i = 0; i < length; ++i)
    frame.payload[i] = static_cast<char>(static_cast<unsigned char>(frame.payload[i]) ^
                                         static_cast<unsigned char>(mask[i % 4]));
  co_return frame;
}

Task<std::optional<std::string>> WebSocket::receive() {
  std::optional<std::string> message;
  while (!is_closed_) {
    std::optional<Frame> frame = co_await read_frame(max_message_bytes_ - (message ? message->size() : 0));
    if (!frame) break;
    if (frame->opcode == Opcode::Ping) write_frame(Opcode::Pong, frame->payload);
    if (frame->opcode == Opcode::Close) close(CloseCode::Normal, {});
    if (frame->opcode >= Opcode::Close) continue;
    if (message.has_value() != (frame->opcode == Opcode::Continuation)) {
      close(CloseCode::BadFrame, "fragments out of order");
      break;
    }
    message = message ? std::move(*message) + frame->payload : std::move(frame->payload);
    if (frame->is_final) co_return message;
  }
  co_return std::nullopt;
}

void WebSocket::write_frame(Opcode opcode, std::string_view payload) {
  if (is_closed_) return;
  if (connection_.unsent_bytes() > max_unsent_bytes) {
    log::warn("cdp", "dropped a client that had stopped reading");
    is_closed_ = true;
    return connection_.abandon();
  }
  std::string frame = big_endian(final_bit | std::to_underlying(opcode), 1);
  if (payload.size() <= max_short_length)
    frame += big_endian(payload.size(), 1);
  else if (payload.size() <= UINT16_MAX)
    frame += big_endian(two_byte_length, 1) + big_endian(payload.size(), 2);
  else
    frame += big_endian(eight_byte_length, 1) + big_endian(payload.size(), 8);
  connection_.write(frame += payload);
}

void WebSocket::send(std::string_view text) { write_frame(Opcode::Text, text); }

void WebSocket::close(CloseCode code, std::string_view reason) {
  write_frame(Opcode::Close,
              concat(big_endian(std::to_underlying(code), 2), truncate_utf8(reason, max_short_length - 2)));
  is_closed_ = true;
}

}  // namespace skiff::serve
