#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

// The stream between the host and an engine process. docs/channel.md lists the messages and services.
namespace skiff::channel {

enum class Type : uint8_t { Start, Cdp, Call, Reply, Data, End, Credit, Cancel, Notice };

struct Message {
  Type type = Type::Cdp;
  uint32_t id = 0;
  std::string json;
  std::string bytes;
};

inline constexpr size_t max_message_bytes = 512U << 20U;
// How much of a stream the host sends before it needs Credit.
inline constexpr size_t stream_window_bytes = 1U << 20U;
// What an origin may keep in local or in session storage, in UTF-16 units.
inline constexpr size_t web_storage_quota_units = 5U << 20U;

void encode(std::string& out, Type type, uint32_t id, std::string_view json, std::string_view bytes = {});

// Cuts received bytes into messages.
class Decoder {
 public:
  void feed(std::string_view bytes);
  // The next whole message, if it has arrived. After an error the stream is beyond repair.
  Result<std::optional<Message>> next();

 private:
  std::string buffer_;
  size_t position_ = 0;
};

// A packet on the zygote's control socket.
struct ZygoteMessage {
  enum class Type : uint32_t {
    Fork,    // to the zygote, with the new tab's socket attached
    Kill,    // to the zygote
    Forked,  // to the host; `value` is the process id, or minus errno
    Exited,  // to the host; `value` is the wait status
  };
  Type type;
  uint32_t tab;  // chosen by the host
  int32_t value;
};

inline constexpr int zygote_control_fd = 3;

// Exit codes by which an engine process says why it ended.
inline constexpr int exit_out_of_memory = 71;
inline constexpr int exit_unresponsive = 72;
inline constexpr int exit_sandbox_missing = 73;

}  // namespace skiff::channel
