#pragma once

#include "engine/web/fetch/request.h"

namespace skiff::web {

struct ResponseInit;

// https://fetch.spec.whatwg.org/#response-class
class Response final : public Body {
  SKIFF_INTERFACE(Response);

 public:
  Response(ResponseHead head, Headers& headers) : Body(headers), head_(std::move(head)) {}
  static Result<Response*> create(std::optional<BodyInit> body, const ResponseInit& init);
  static Response* error();
  static Result<Response*> redirect(std::string_view url, uint16_t status);
  static Result<Response*> json(js::Local data, const ResponseInit& init);
  using Body::json;
  // From a cache. `body` may be null.
  static Response* restore(ResponseHead head, SharedBytes body);

  std::string_view type() const { return response_type_names[std::to_underlying(head_.type)]; }
  std::string_view url() const { return head_.url.is_about_blank() ? "" : head_.url.href_without_fragment(); }
  bool redirected() const { return head_.redirected; }
  uint16_t status() const { return head_.status; }
  bool ok() const { return head_.is_ok(); }
  const std::string& status_text() const { return head_.status_text; }
  Result<Response*> clone();

  // https://fetch.spec.whatwg.org/#dom-global-fetch
  static js::Promise* fetch(GlobalScope& global, Request& request);

  void Trace(js::Visitor* visitor) const override;

 private:
  static Result<Response*> create_with(const std::optional<ExtractedBody>& body, const ResponseInit& init);
  void start(GlobalScope& global, FetchRequest request);
  void receive_head(const ResponseHead& head);
  void fail_fetch(js::Local reason);

  ResponseHead head_;
  // While fetch() is filling this in.
  js::Member<js::Promise> promise_;
  js::Member<Fetch> fetch_;
  js::Member<AbortSignal> signal_;
};

Result<js::Promise*> fetch(GlobalScope& global, const RequestInfo& input, const RequestInit& init);

}  // namespace skiff::web
