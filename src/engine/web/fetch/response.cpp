#include "engine/web/fetch/response.h"

#include "base/strings.h"
#include "engine/js/promise.h"
#include "engine/web/dom/abort_signal.h"
#include "engine/web/fetch/headers.h"
#include "engine/web/fetch/http_rules.h"
#include "engine/web/html/global_scope.h"
#include "idl/response_init.h"

namespace skiff::web {
namespace {

Response* immutable_response(ResponseHead head, HeaderList headers = {}) {
  return js::make<Response>(std::move(head),
                            *js::make<Headers>(Headers::Guard::Immutable, std::move(headers)));
}

}  // namespace

Result<Response*> Response::create(std::optional<BodyInit> body, const ResponseInit& init) {
  if (!body) return create_with(std::nullopt, init);
  const ExtractedBody extracted = TRY(extract_body(std::move(*body)));
  return create_with(extracted, init);
}

// https://fetch.spec.whatwg.org/#initialize-a-response
Result<Response*> Response::create_with(const std::optional<ExtractedBody>& body, const ResponseInit& init) {
  if (init.status < 200 || init.status > 599)
    return fail(JsError::Range, concat("status ", init.status, " is not from 200 to 599"));
  if (std::ranges::any_of(init.status_text,
                          [](char c) { return (static_cast<uint8_t>(c) < ' ' && c != '\t') || c == 0x7F; }))
    return fail(JsError::Type, "the status text holds a control character");
  auto* response = js::make<Response>(ResponseHead{.status = init.status, .status_text = init.status_text},
                                      *js::make<Headers>(Headers::Guard::Response));
  if (init.headers) TRY(response->headers().fill(*init.headers));
  if (!body) return response;
  if (is_null_body_status(init.status))
    return fail(JsError::Type, concat("a response of status ", init.status, " cannot have a body"));
  response->set_body(*body);
  return response;
}

Response* Response::error() { return immutable_response({.type = ResponseType::Error, .status = 0}); }

Response* Response::restore(ResponseHead head, SharedBytes body) {
  HeaderList headers = std::move(head.headers);
  Response* response = immutable_response(std::move(head), std::move(headers));
  if (body) response->set_body(ExtractedBody{std::move(body)});
  return response;
}

Result<Response*> Response::redirect(std::string_view url, uint16_t status) {
  const std::optional<url::Url> location = url::Url::parse(url, &GlobalScope::current().base_url());
  if (!location) return fail(JsError::Type, concat("Failed to parse URL from ", url));
  if (!is_redirect_status(status)) return fail(JsError::Range, concat(status, " is not a redirect status"));
  HeaderList headers;
  headers.append("Location", location->href());
  return immutable_response({.status = status}, std::move(headers));
}

Result<Response*> Response::json(js::Local data, const ResponseInit& init) {
  std::string text = js::to_text(TRY(js::checked(v8::JSON::Stringify(js::current_context(), data))));
  if (text == "undefined") return fail(JsError::Type, "the value cannot be written as JSON");
  return create_with(ExtractedBody{share_bytes(std::move(text)), "application/json"}, init);
}

Result<Response*> Response::clone() {
  auto* copy = js::make<Response>(head_, headers().clone());
  TRY(clone_body_to(*copy));
  return copy;
}

js::Promise* Response::fetch(GlobalScope& global, Request& request) {
  Response* response = immutable_response({});
  auto* promise = js::make<js::Promise>();
  response->promise_ = promise;
  if (AbortSignal* signal = response->signal_ = request.followed_signal()) {
    if (signal->aborted()) {
      promise->reject_value(signal->reason());
      return promise;
    }
    signal->add_algorithm(*response, [response, signal] { response->fail_fetch(signal->reason()); });
  }

  FetchRequest outgoing = request.to_fetch_request();
  outgoing.body = request.plain_bytes();
  if (outgoing.body || !request.has_body()) {
    response->start(global, std::move(outgoing));
    return promise;
  }
  // The host takes a body in one piece, so a stream is read to its end first.
  const auto on_read = [response, outgoing, scope = js::Persistent<GlobalScope>(&global)](
                           std::optional<std::string> bytes, js::Local reason) mutable {
    if (!bytes) return response->fail_fetch(reason);
    outgoing.body = share_bytes(std::move(*bytes));
    if (response->promise_) response->start(*scope, std::move(outgoing));
  };
  if (const Result<void> reading = request.read_stream(on_read, *response); !reading)
    promise->reject(reading.error());
  return promise;
}

void Response::start(GlobalScope& global, FetchRequest request) {
  const js::Persistent<Response> self(this);
  FetchCallbacks callbacks;
  callbacks.on_head = [self](const ResponseHead& head) { self->receive_head(head); };
  callbacks.on_chunk = [self](const std::string& bytes) { self->receive(bytes); };
  callbacks.on_end = [self](const Result<void>& outcome) {
    if (self->signal_) self->signal_->remove_algorithms(*self);
    if (outcome) return self->finish_receiving();
    // Pages compare these messages with Chromium's. The cause goes to the network observer.
    self->fail_fetch(js::to_exception({JsError::Type, self->promise_ ? "Failed to fetch" : "network error"}));
  };
  fetch_ = start_fetch(&global, std::move(request), std::move(callbacks));
}

void Response::receive_head(const ResponseHead& head) {
  head_ = filter_for_script(head, fetch_->request().credentials);
  headers().reset(std::move(head_.headers));
  if (head.is_cors_same_origin() && !is_null_body_status(head.status) && fetch_->request().method != "HEAD")
    begin_receiving(*fetch_, signal_);
  promise_.Release()->resolve(this);
}

void Response::fail_fetch(js::Local reason) {
  if (fetch_) fetch_->cancel();
  if (promise_) promise_.Release()->reject_value(reason);
  fail_receiving(reason);
}

void Response::Trace(js::Visitor* visitor) const {
  js::trace(visitor, promise_, fetch_, signal_);
  Body::Trace(visitor);
}

Result<js::Promise*> fetch(GlobalScope& global, const RequestInfo& input, const RequestInit& init) {
  return Response::fetch(global, *TRY(Request::create_in(global, input, init)));
}

}  // namespace skiff::web
