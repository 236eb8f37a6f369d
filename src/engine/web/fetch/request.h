#pragma once

#include "engine/web/fetch/body.h"

namespace skiff::web {

class Request;
struct RequestInit;

using RequestInfo = std::variant<Request*, std::string>;

// https://fetch.spec.whatwg.org/#request-class
class Request final : public Body {
  SKIFF_INTERFACE(Request);

 public:
  Request(FetchRequest request, Headers& headers, AbortSignal* followed_signal);
  static Result<Request*> create(const RequestInfo& input, const RequestInit& init);
  static Result<Request*> create_in(GlobalScope& global, const RequestInfo& input, const RequestInit& init);

  const std::string& method() const { return request_.method; }
  const std::string& url() const { return request_.url.href(); }
  const std::string& destination() const { return request_.destination; }
  std::string_view referrer() const;
  const std::string& referrer_policy() const { return request_.referrer_policy; }
  std::string_view mode() const { return request_mode_names[std::to_underlying(request_.mode)]; }
  std::string_view credentials() const {
    return credentials_mode_names[std::to_underlying(request_.credentials)];
  }
  std::string_view redirect() const { return redirect_mode_names[std::to_underlying(request_.redirect)]; }
  const std::string& cache() const { return request_.cache; }
  const std::string& integrity() const { return request_.integrity; }
  bool keepalive() const { return request_.keepalive; }
  static std::string_view duplex() { return "half"; }
  AbortSignal& signal();
  Result<Request*> clone();

  // With its headers, but without its body.
  FetchRequest to_fetch_request() const;
  // The one that script gave, or null.
  AbortSignal* followed_signal() const { return followed_signal_; }

  void Trace(js::Visitor* visitor) const override;

  // Only a service worker is shown navigations.
  static bool is_reload_navigation() { return false; }
  static bool is_history_navigation() { return false; }

 private:
  Result<void> initialize_body(Request* input, const RequestInit& init);

  FetchRequest request_;
  js::Member<AbortSignal> followed_signal_;
  js::Member<AbortSignal> own_signal_;
};

}  // namespace skiff::web
