#pragma once

#include <functional>
#include <optional>

#include "base/channel.h"

// A tab's end of the channel.
namespace skiff::runtime {

struct LinkHandlers {
  // Start, Cdp and Notice messages, each as a task of the thread that connected.
  std::function<void(channel::Message)> on_message;
  // Sees every Cdp message first, on any thread, even while a script is busy.
  std::function<void(std::string_view cdp)> on_urgent_cdp;
  // Called several times a second, on a thread of its own.
  std::function<void()> on_tick;
};

// The process exits when the host closes the socket.
void connect_to_host(int socket, LinkHandlers handlers);

// Messages wait in a buffer until the next flush, so that a task's events cost one write.
void send_cdp(std::string_view json);
void flush_to_host();

// For a thread whose event loop is about to end.
void cancel_calls_of_this_thread();

// Blocks until a CDP command arrives that `is_wanted` accepts. Others wait their turn.
std::string wait_for_cdp(const std::function<bool(std::string_view)>& is_wanted);

// The same for any message of the main loop. `judge` sees each one that waits, perhaps more than once.
enum class Verdict : uint8_t { Leave, Take, LeaveAndStop };
std::optional<channel::Message> wait_for_message(
    const std::function<Verdict(const channel::Message&)>& judge);

}  // namespace skiff::runtime
