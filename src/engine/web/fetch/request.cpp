#include "engine/web/fetch/request.h"

#include "base/strings.h"
#include "engine/web/dom/abort_signal.h"
#include "engine/web/fetch/headers.h"
#include "engine/web/fetch/http_rules.h"
#include "engine/web/html/global_scope.h"
#include "idl/request_init.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

template <class Enum, size_t count>
void assign_by_name(Enum& field, const std::optional<std::string>& name,
                    const std::array<std::string_view, count>& names) {
  if (name) field = static_cast<Enum>(std::ranges::find(names, *name) - names.begin());
}

Result<url::Url> parse_url(const GlobalScope& global, std::string_view text) {
  std::optional<url::Url> url = url::Url::parse(text, &global.base_url());
  if (!url) return fail(JsError::Type, concat("Failed to parse URL from ", text));
  return std::move(*url);
}

Result<FetchRequest> request_for_url(const GlobalScope& global, std::string_view text) {
  FetchRequest request{.url = TRY(parse_url(global, text)),
                       .mode = RequestMode::Cors,
                       .credentials = CredentialsMode::SameOrigin,
                       .initiator_type = "fetch"};
  if (request.url.has_credentials())
    return fail(JsError::Type, "a request's URL cannot hold a user name or a password");
  request.blob = resolve_blob_url(request.url);
  return request;
}

bool is_empty(const RequestInit& init) {
  return !init.method && !init.headers && !init.body && !init.referrer && !init.referrer_policy &&
         !init.mode && !init.credentials && !init.cache && !init.redirect && !init.integrity &&
         !init.keepalive && !init.signal && !init.duplex && !init.priority && init.window.IsEmpty();
}

Result<void> apply_referrer(FetchRequest& request, const RequestInit& init, const GlobalScope& global) {
  request.referrer_policy = init.referrer_policy.value_or("");
  request.referrer.reset();
  if (!init.referrer) return {};
  url::Url referrer = init.referrer->empty() ? url::Url() : TRY(parse_url(global, *init.referrer));
  if (init.referrer->empty() || referrer.origin() == global.origin()) request.referrer = std::move(referrer);
  return {};
}

// https://fetch.spec.whatwg.org/#dom-request
Result<void> apply_init(FetchRequest& request, const RequestInit& init, const GlobalScope& global) {
  if (!init.window.IsEmpty() && !init.window->IsNull()) return fail(JsError::Type, "window can only be null");
  TRY(apply_referrer(request, init, global));
  if (init.mode == "navigate") return fail(JsError::Type, "a request's mode cannot be navigate");
  assign_by_name(request.mode, init.mode, request_mode_names);
  assign_by_name(request.credentials, init.credentials, credentials_mode_names);
  assign_by_name(request.redirect, init.redirect, redirect_mode_names);
  request.cache = init.cache.value_or(request.cache);
  request.integrity = init.integrity.value_or(request.integrity);
  request.keepalive = init.keepalive.value_or(request.keepalive);
  request.method = normalize_method(init.method.value_or(request.method));

  if (request.cache == "only-if-cached" && request.mode != RequestMode::SameOrigin)
    return fail(JsError::Type, "only-if-cached needs the mode same-origin");
  if (!url::is_http_token(request.method) || is_forbidden_method(request.method))
    return fail(JsError::Type, concat('"', request.method, "\" is not a method that can be used"));
  if (request.mode == RequestMode::NoCors && !is_cors_safelisted_method(request.method))
    return fail(JsError::Type, concat(request.method, " cannot be used in no-cors mode"));
  return {};
}

}  // namespace

Request::Request(FetchRequest request, Headers& headers, AbortSignal* followed_signal)
    : Body(headers), request_(std::move(request)), followed_signal_(followed_signal) {}

Result<Request*> Request::create(const RequestInfo& input, const RequestInit& init) {
  return create_in(GlobalScope::current(), input, init);
}

Result<Request*> Request::create_in(GlobalScope& global, const RequestInfo& input, const RequestInit& init) {
  Request* source = input.index() == 0 ? std::get<Request*>(input) : nullptr;
  FetchRequest request =
      source ? source->request_ : TRY(request_for_url(global, std::get<std::string>(input)));
  if (!is_empty(init)) TRY(apply_init(request, init, global));

  auto* headers = js::make<Headers>(request.mode == RequestMode::NoCors ? Headers::Guard::RequestNoCors
                                                                        : Headers::Guard::Request);
  if (init.headers)
    TRY(headers->fill(*init.headers));
  else if (source)
    TRY(headers->fill(std::vector(source->headers().list().begin(), source->headers().list().end())));

  auto* result = js::make<Request>(std::move(request), *headers,
                                   init.signal || !source ? init.signal : source->followed_signal());
  TRY(result->initialize_body(source, init));
  return result;
}

Result<void> Request::initialize_body(Request* input, const RequestInit& init) {
  const BodyInit* given = init.body ? &*init.body : nullptr;
  if (!given && !(input && input->has_body())) return {};
  if (method() == "GET" || method() == "HEAD")
    return fail(JsError::Type, concat("a ", method(), " request cannot have a body"));
  if (given) set_body(TRY(extract_body(*given)));
  if (given ? is_streamed() : input->is_streamed()) {
    if (given && !init.duplex)
      return fail(JsError::Type, "a request whose body is a stream needs the duplex option");
    if (keepalive() || request_.mode == RequestMode::NoCors)
      return fail(JsError::Type, "a keepalive or no-cors request cannot stream its body");
    request_.force_preflight = true;
  }
  if (!given) return input->move_body_to(*this);
  if (input) input->mark_used();
  return {};
}

std::string_view Request::referrer() const {
  if (!request_.referrer) return "about:client";
  return request_.referrer->is_about_blank() ? "" : std::string_view(request_.referrer->href());
}

AbortSignal& Request::signal() {
  if (!own_signal_)
    own_signal_ = followed_signal_ ? AbortSignal::any({followed_signal_}) : js::make<AbortSignal>();
  return *own_signal_;
}

Result<Request*> Request::clone() {
  auto* copy = js::make<Request>(request_, headers().clone(), followed_signal_);
  TRY(clone_body_to(*copy));
  return copy;
}

FetchRequest Request::to_fetch_request() const {
  FetchRequest request = request_;
  request.headers = headers().list();
  return request;
}

void Request::Trace(js::Visitor* visitor) const {
  js::trace(visitor, followed_signal_, own_signal_);
  Body::Trace(visitor);
}

}  // namespace skiff::web
