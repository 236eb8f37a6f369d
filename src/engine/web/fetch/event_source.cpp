#include "engine/web/fetch/event_source.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/message_event.h"
#include "idl/event_source_init.h"
#include "idl/message_event_init.h"

namespace skiff::web {

EventSource::EventSource(GlobalScope& global, url::Url url, bool with_credentials)
    : global_(&global), url_(std::move(url)), with_credentials_(with_credentials) {}

Result<EventSource*> EventSource::create(std::string_view url, const EventSourceInit& init) {
  GlobalScope& global = GlobalScope::current();
  std::optional<url::Url> parsed = url::Url::parse(url, &global.base_url());
  if (!parsed) return fail(DomError::Syntax, concat('"', url, "\" is not a valid URL"));
  auto* source = js::make<EventSource>(global, std::move(*parsed), init.with_credentials);
  source->connect();
  return source;
}

void EventSource::connect() {
  FetchRequest request{
      .url = url_,
      .mode = RequestMode::Cors,
      .credentials = with_credentials_ ? CredentialsMode::Include : CredentialsMode::SameOrigin,
      .initiator_type = "eventsource",
      .cache = "no-store"};
  request.headers.append("Accept", "text/event-stream");
  if (!parser_.last_event_id.empty())
    request.own_headers.append("Last-Event-ID", from_latin1(parser_.last_event_id));

  const js::Persistent<EventSource> self(this);
  FetchCallbacks callbacks;
  callbacks.on_head = [self](const ResponseHead& head) { self->receive_head(head); };
  callbacks.on_chunk = [self](const std::string& bytes) { self->receive_bytes(bytes); };
  callbacks.on_end = [self](const Result<void>& outcome) { self->receive_end(outcome); };
  fetch_ = start_fetch(global_, std::move(request), std::move(callbacks));
}

void EventSource::receive_head(const ResponseHead& head) {
  const std::optional<url::MimeType> type = head.headers.mime_type();
  if (head.status != 200 || !type || type->essence() != "text/event-stream") return give_up();
  origin_ = head.url.origin().serialize();
  parser_.restart();
  state_ = State::Open;
  fire_event(*this, "open"_atom);
}

void EventSource::receive_bytes(std::string_view bytes) {
  while (state_ != State::Closed) {
    const std::optional<EventStreamParser::Message> message = parser_.next(bytes);
    if (!message) return;
    MessageEventInit init;
    init.data = js::to_js(message->data);
    init.origin = origin_;
    init.last_event_id = parser_.last_event_id;
    fire_event(*this, *MessageEvent::create(message->type, init));
  }
}

void EventSource::receive_end(const Result<void>& outcome) {
  constexpr std::array futile{FetchError::Blocked, FetchError::Cors, FetchError::InvalidUrl,
                              FetchError::UnsupportedScheme};
  if (!outcome && std::ranges::contains(futile, outcome.error().kind)) return give_up();
  state_ = State::Connecting;
  retry_timer_ = global_->queue_task_after(parser_.retry_ms, [self = js::Persistent<EventSource>(this)] {
    if (self->state_ == State::Connecting) self->connect();
  });
  fire_event(*this, "error"_atom);
}

void EventSource::give_up() {
  close();
  fire_event(*this, "error"_atom);
}

void EventSource::close() {
  state_ = State::Closed;
  if (fetch_) fetch_.Release()->cancel();
  if (const auto timer = std::exchange(retry_timer_, std::nullopt))
    runtime::EventLoop::current().cancel(*timer);
}

void EventSource::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, fetch_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
