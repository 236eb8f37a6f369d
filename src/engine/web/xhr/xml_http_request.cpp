#include "engine/web/xhr/xml_http_request.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/runtime/clock.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/http_rules.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/parser/serializer.h"
#include "engine/web/xhr/progress_event.h"
#include "engine/web/xml/xml_serializer.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

struct Extract {
  Result<ExtractedBody> operator()(Document* document) const {
    const bool is_html = document->is_html();
    return ExtractedBody{
        share_bytes(to_scalar_values(is_html ? serialize_children(*document) : serialize_xml(*document))),
        is_html ? "text/html;charset=UTF-8" : "application/xml;charset=UTF-8"};
  }
  Result<ExtractedBody> operator()(BodyInit init) const { return extract_body(std::move(init)); }
};

}  // namespace

XMLHttpRequest::XMLHttpRequest(GlobalScope& global) : global_(&global) {}
XMLHttpRequest* XMLHttpRequest::create() { return js::make<XMLHttpRequest>(GlobalScope::current()); }

Result<void> XMLHttpRequest::open(std::string method, std::string_view url, bool is_async,
                                  const std::optional<std::string>& username,
                                  const std::optional<std::string>& password) {
  if (!global_->is_active()) return fail(DomError::InvalidState, "the document is no longer active");
  if (!url::is_http_token(method))
    return fail(DomError::Syntax, concat('"', method, "\" is not a valid method"));
  if (is_forbidden_method(method))
    return fail(DomError::Security, concat("the method ", method, " is forbidden"));
  const Document* document = global_->associated_document();
  std::optional<url::Url> parsed =
      document ? document->parse_url(url) : url::Url::parse(url, &global_->base_url());
  if (!parsed) return fail(DomError::Syntax, concat('"', url, "\" is not a valid URL"));
  if (username) parsed->set_username(*username);
  if (password) parsed->set_password(*password);
  if (!is_async && document && (timeout_ms_ != 0 || !response_type_.empty()))
    return fail(DomError::InvalidAccess,
                "a page's synchronous request cannot have a timeout or a response type");

  stop_fetch();
  request_ = {.url = std::move(*parsed),
              .method = normalize_method(std::move(method)),
              .mode = RequestMode::Cors,
              .initiator_type = "xmlhttprequest"};
  request_.blob = resolve_blob_url(request_.url);
  is_async_ = is_async;
  is_uploading_ = false;
  response_ = js::make<XhrResponse>();
  if (state_ != State::Opened) change_state(State::Opened);
  return {};
}

bool XMLHttpRequest::is_blocking_window() const { return !is_async_ && global_->associated_document(); }

Result<void> XMLHttpRequest::ensure_opened() const {
  if (state_ != State::Opened || is_sent_)
    return fail(DomError::InvalidState, "the request must be opened and not yet sent");
  return {};
}

Result<void> XMLHttpRequest::set_request_header(std::string_view name, std::string_view value) {
  TRY(ensure_opened());
  value = url::trim_http_whitespace(value);
  if (!url::is_http_token(name))
    return fail(DomError::Syntax, concat('"', name, "\" is not a valid header name"));
  if (!is_header_value(value))
    return fail(DomError::Syntax, concat("the value of ", name, " holds a newline or a null"));
  if (is_forbidden_request_header(name, value)) return {};
  request_.headers.append(name, value);
  request_.headers.set(name, request_.headers.get(name).value_or(""));
  return {};
}

Result<void> XMLHttpRequest::set_timeout(uint32_t milliseconds) {
  if (is_blocking_window())
    return fail(DomError::InvalidAccess, "a page's synchronous request cannot have a timeout");
  timeout_ms_ = milliseconds;
  schedule_timeout();
  return {};
}

Result<void> XMLHttpRequest::set_with_credentials(bool value) {
  if (state_ != State::Unsent) TRY(ensure_opened());
  with_credentials_ = value;
  return {};
}

XMLHttpRequestUpload& XMLHttpRequest::upload() {
  if (!upload_) upload_ = js::make<XMLHttpRequestUpload>();
  return *upload_;
}

// https://xhr.spec.whatwg.org/#the-send()-method
Result<void> XMLHttpRequest::send(std::optional<Payload> body) {
  TRY(ensure_opened());
  if (!global_->is_active()) return fail(DomError::InvalidState, "the document is no longer active");
  if (body && request_.method != "GET" && request_.method != "HEAD") TRY(attach_body(std::move(*body)));
  request_.credentials = with_credentials_ ? CredentialsMode::Include : CredentialsMode::SameOrigin;
  request_.force_preflight = upload_ && upload_->listeners();
  is_sent_ = true;
  if (!is_async_) return send_and_wait();
  send_async();
  return {};
}

Result<void> XMLHttpRequest::attach_body(Payload payload) {
  const bool is_text =
      std::holds_alternative<Document*>(payload) || std::holds_alternative<std::string>(payload);
  const ExtractedBody body = TRY(std::visit(Extract(), std::move(payload)));
  request_.body = body.bytes;
  if (!body.type.empty()) request_.headers.set_if_absent("Content-Type", body.type);
  // Text is sent as UTF-8, whatever the page has claimed.
  std::optional<url::MimeType> type = url::MimeType::parse(request_.headers.get("Content-Type").value_or(""));
  if (is_text && type && !equals_ignoring_case(type->parameter("charset").value_or("UTF-8"), "UTF-8")) {
    type->set_parameter("charset", "UTF-8");
    request_.headers.set("Content-Type", type->serialize());
  }
  return {};
}

void XMLHttpRequest::send_async() {
  const uint32_t generation = generation_;
  is_uploading_ = request_.body && request_.force_preflight;
  fire_progress_event(*this, "loadstart"_atom, 0, 0);
  if (is_uploading_ && generation == generation_)
    fire_progress_event(*upload_, "loadstart"_atom, 0, request_.body->size());
  if (generation != generation_) return;

  const js::Persistent<XMLHttpRequest> self(this);
  FetchCallbacks callbacks;
  callbacks.on_head = [self](const ResponseHead& head) { self->receive_head(head); };
  callbacks.on_chunk = [self](const std::string& bytes) { self->receive_chunk(bytes); };
  callbacks.on_end = [self](const Result<void>& outcome) {
    outcome ? self->receive_end() : self->end_with_error("error"_atom);
  };
  fetch_ = start_fetch(global_, request_, std::move(callbacks));
  sent_at_ms_ = runtime::page_time_ms();
  schedule_timeout();
}

Result<void> XMLHttpRequest::send_and_wait() {
  Result<WholeResponse> response = fetch_and_wait(*global_, request_);
  if (!response) {
    stop_fetch();
    state_ = State::Done;
    return fail(DomError::Network, concat("Failed to load '", request_.url.href(), "'."));
  }
  response_ = js::make<XhrResponse>(filter_for_script(std::move(response->head), request_.credentials),
                                    override_type_);
  response_->append(response->body);
  receive_end();
  return {};
}

void XMLHttpRequest::schedule_timeout() {
  if (const auto timer = std::exchange(timer_, std::nullopt)) runtime::EventLoop::current().cancel(*timer);
  if (!fetch_ || timeout_ms_ == 0) return;
  const double delay_ms = std::max(0.0, sent_at_ms_ + timeout_ms_ - runtime::page_time_ms());
  timer_ = global_->queue_task_after(delay_ms,
                                     [self = js::Persistent<XMLHttpRequest>(this), generation = generation_] {
                                       if (self->generation_ == generation)
                                         self->end_with_error("timeout"_atom);
                                     });
}

void XMLHttpRequest::stop_fetch() {
  ++generation_;
  is_sent_ = false;
  if (fetch_) fetch_.Release()->cancel();
  schedule_timeout();
}

bool XMLHttpRequest::change_state(State state) {
  const uint32_t generation = generation_;
  state_ = state;
  if (has_listeners("readystatechange"_atom)) fire_event(*this, "readystatechange"_atom);
  return generation == generation_;
}

// The host does not say how far an upload is, but a response shows that it is over.
void XMLHttpRequest::finish_upload() {
  if (!std::exchange(is_uploading_, false)) return;
  const size_t size = request_.body->size();
  for (const Atom type : {"progress"_atom, "load"_atom, "loadend"_atom})
    fire_progress_event(*upload_, type, size, size);
}

void XMLHttpRequest::receive_head(const ResponseHead& head) {
  const uint32_t generation = generation_;
  finish_upload();
  if (generation != generation_) return;
  response_ = js::make<XhrResponse>(filter_for_script(head, request_.credentials), override_type_);
  change_state(State::HeadersReceived);
}

void XMLHttpRequest::receive_chunk(std::string_view bytes) {
  response_->append(bytes);
  if (change_state(State::Loading))
    fire_progress_event(*this, "progress"_atom, response_->received_length(), response_->expected_length());
}

void XMLHttpRequest::receive_end() {
  const size_t loaded = response_->received_length();
  const size_t total = response_->expected_length();
  stop_fetch();
  change_state(State::Done);
  fire_progress_event(*this, "load"_atom, loaded, total);
  fire_progress_event(*this, "loadend"_atom, loaded, total);
}

// https://xhr.spec.whatwg.org/#request-error-steps
void XMLHttpRequest::end_with_error(Atom event) {
  const bool was_uploading = std::exchange(is_uploading_, false);
  stop_fetch();
  response_ = js::make<XhrResponse>();
  change_state(State::Done);
  if (was_uploading) {
    fire_progress_event(*upload_, event, 0, 0);
    fire_progress_event(*upload_, "loadend"_atom, 0, 0);
  }
  fire_progress_event(*this, event, 0, 0);
  fire_progress_event(*this, "loadend"_atom, 0, 0);
}

void XMLHttpRequest::abort() {
  if (is_sent_) end_with_error("abort"_atom);
  if (state_ != State::Done) return;
  state_ = State::Unsent;
  response_ = js::make<XhrResponse>();
}

std::string XMLHttpRequest::get_all_response_headers() const {
  std::vector<HeaderList::Header> headers = head().headers.sorted_and_combined();
  std::ranges::stable_sort(headers, {},
                           [](const HeaderList::Header& header) { return to_ascii_upper(header.first); });
  std::string text;
  for (const auto& [name, value] : headers) text += concat(name, ": ", value, "\r\n");
  return text;
}

Result<void> XMLHttpRequest::override_mime_type(std::string_view type) {
  if (state_ >= State::Loading) return fail(DomError::InvalidState, "the response is already loading");
  override_type_ = url::MimeType::parse(type).value_or(url::MimeType("application/octet-stream"));
  if (state_ == State::HeadersReceived) response_ = js::make<XhrResponse>(head(), override_type_);
  return {};
}

Result<void> XMLHttpRequest::set_response_type(std::string type) {
  if (type == "document" && !global_->associated_document()) return {};
  if (state_ >= State::Loading) return fail(DomError::InvalidState, "the response is already loading");
  if (is_blocking_window())
    return fail(DomError::InvalidAccess, "a page's synchronous request cannot have a response type");
  response_type_ = std::move(type);
  return {};
}

js::Local XMLHttpRequest::response() const {
  if (response_type_.empty() || response_type_ == "text")
    return response_->text(state_ == State::Done, response_type_.empty());
  if (state_ != State::Done) return js::to_js(nullptr);
  return response_type_ == "document" ? js::to_js(response_->document(*global_, true))
                                      : response_->object(response_type_);
}

Result<js::Local> XMLHttpRequest::response_text() const {
  if (!is_one_of(response_type_, {"", "text"}))
    return fail(DomError::InvalidState, concat("responseType is ", response_type_, ", not text"));
  return response();
}

Result<Document*> XMLHttpRequest::response_xml() const {
  if (!is_one_of(response_type_, {"", "document"}))
    return fail(DomError::InvalidState, concat("responseType is ", response_type_, ", not document"));
  return state_ == State::Done ? response_->document(*global_, !response_type_.empty()) : nullptr;
}

js::Realm* XMLHttpRequest::home_realm() const { return &global_->main_realm(); }

void XMLHttpRequest::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, upload_, response_, fetch_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
