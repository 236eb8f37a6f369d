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
  if (!last_event_id_.empty()) request.own_headers.append("Last-Event-ID", from_latin1(last_event_id_));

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
  stream_ = {.origin = head.url.origin().serialize(), .id = last_event_id_};
  state_ = State::Open;
  fire_event(*this, "open"_atom);
}

// https://html.spec.whatwg.org/#event-stream-interpretation
void EventSource::receive_bytes(std::string_view bytes) {
  for (const char byte : bytes) {
    if (state_ == State::Closed) return;
    if (std::exchange(stream_.after_carriage_return, byte == '\r') && byte == '\n') continue;
    if (byte != '\r' && byte != '\n') {
      stream_.line += byte;
      continue;
    }
    const std::string line = std::exchange(stream_.line, {});
    process_line(std::exchange(stream_.is_first_line, false) ? url::decode_utf8_dropping_bom(line)
                                                             : decode_utf8(line));
  }
}

void EventSource::process_line(std::string_view line) {
  if (line.empty()) return dispatch_message();
  const std::string_view field = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(field.size() + 1, line.size()));
  if (value.starts_with(' ')) value.remove_prefix(1);

  if (field == "event") stream_.type = value;
  if (field == "data") stream_.data += concat(value, '\n');
  if (field == "id" && !value.contains('\0')) stream_.id = value;
  if (field != "retry" || !std::ranges::all_of(value, is_ascii_digit)) return;
  if (const std::optional<int64_t> milliseconds = parse_integer(value))
    retry_ms_ = static_cast<double>(*milliseconds);
}

void EventSource::dispatch_message() {
  last_event_id_ = stream_.id;
  const std::string type = std::exchange(stream_.type, {});
  std::string data = std::exchange(stream_.data, {});
  if (data.empty()) return;
  data.pop_back();

  MessageEventInit init;
  init.data = js::to_js(data);
  init.origin = stream_.origin;
  init.last_event_id = last_event_id_;
  fire_event(*this, *MessageEvent::create(type.empty() ? "message" : type, init));
}

void EventSource::receive_end(const Result<void>& outcome) {
  constexpr std::array futile{FetchError::Blocked, FetchError::Cors, FetchError::InvalidUrl,
                              FetchError::UnsupportedScheme};
  if (!outcome && std::ranges::contains(futile, outcome.error().kind)) return give_up();
  state_ = State::Connecting;
  retry_timer_ = global_->queue_task_after(retry_ms_, [self = js::Persistent<EventSource>(this)] {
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
