#pragma once

#include "engine/runtime/event_loop.h"
#include "engine/web/dom/event_target.h"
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
  // What each connection begins afresh.
  struct Stream {
    std::string origin;
    std::string line;
    std::string type;
    std::string data;
    std::string id;
    bool is_first_line = true;
    bool after_carriage_return = false;
  };

  void connect();
  void receive_head(const ResponseHead& head);
  void receive_bytes(std::string_view bytes);
  void receive_end(const Result<void>& outcome);
  void process_line(std::string_view line);
  void dispatch_message();
  void give_up();

  js::Member<GlobalScope> global_;
  js::Member<Fetch> fetch_;
  url::Url url_;
  Stream stream_;
  std::string last_event_id_;
  std::optional<runtime::TimerId> retry_timer_;
  double retry_ms_ = 3000;
  bool with_credentials_;
  State state_ = State::Connecting;
};

}  // namespace skiff::web
