#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/json.h"

// What the engine asks of the host; docs/channel.md lists the services. Any thread with an event loop may
// call.
namespace skiff::runtime {

// Hears a call's outcome, each part in a task of the calling thread. A failed reply is the last part.
class CallListener {
 public:
  virtual ~CallListener() = default;
  virtual void on_reply(Result<Json> reply) = 0;
  virtual void on_data(std::string bytes) {}
  virtual void on_end(Result<void> outcome) {}
};

using CallId = uint32_t;
enum class CallKind : uint8_t { ReplyOnly, Stream };

// The listener lives until the last part or cancel_call(); it may cancel from inside its own methods.
CallId call_host(CallKind kind, std::string_view method, Json params, std::string_view body,
                 std::shared_ptr<CallListener> listener);
void cancel_call(CallId call);
// Backpressure: while paused, received data earns the host no credit to send more.
void set_stream_paused(CallId call, bool paused);

// These block the thread and run no tasks meanwhile.
Result<Json> call_host_and_wait(std::string_view method, Json params, std::string_view body = {});
void stream_from_host_and_wait(std::string_view method, Json params, std::string_view body,
                               CallListener& listener);

void notify_host(std::string_view method, Json params, std::string_view bytes = {});

}  // namespace skiff::runtime
