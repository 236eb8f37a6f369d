#pragma once

#include "engine/runtime/event_loop.h"
#include "engine/web/dom/event_target.h"
#include "engine/web/fetch/event_stream_parser.h"
#include "engine/web/fetch/fetch.h"

namespace skiff::web {

struct EventSourceInit;

// https://html.spec.whatwg.org/#the-eventsource-interface
class EventSource final : public EventTarget {
  SKIFF_INTERFACE(EventSource);

 public:
  enum class State : uint8_t { Connecting, Open, Closed };

  EventSource(GlobalScope& global, url::Url url, bool with_credentials);
  static Result<EventSource*> create(std::string_view url, const EventSourceInit& init);

  const std::string& url() const { return url_.href(); }
  bool with_credentials() const { return with_credentials_; }
  State ready_state() const { return state_; }
  void close();

  void Trace(js::Visitor* visitor) const override;

 private:
  void connect();
  void receive_head(const ResponseHead& head);
  void receive_bytes(std::string_view bytes);
  void receive_end(const Result<void>& outcome);
  void give_up();

  js::Member<GlobalScope> global_;
  js::Member<Fetch> fetch_;
  url::Url url_;
  EventStreamParser parser_;
  // Of the latest response.
  std::string origin_;
  std::optional<runtime::TimerId> retry_timer_;
  bool with_credentials_;
  State state_ = State::Connecting;
};

}  // namespace skiff::web
