#pragma once

#include "engine/runtime/event_loop.h"
#include "engine/web/dom/event_target.h"
#include "engine/web/fetch/body_init.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/xhr/xhr_response.h"

namespace skiff::web {

class XMLHttpRequestEventTarget : public EventTarget {
  SKIFF_INTERFACE(XMLHttpRequestEventTarget);
};

class XMLHttpRequestUpload final : public XMLHttpRequestEventTarget {
  SKIFF_INTERFACE(XMLHttpRequestUpload);
};

// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
class XMLHttpRequest final : public XMLHttpRequestEventTarget {
  SKIFF_INTERFACE(XMLHttpRequest);

 public:
  enum class State : uint8_t { Unsent, Opened, HeadersReceived, Loading, Done };
  using Payload = std::variant<Document*, Blob*, js::BufferSource, FormData*, URLSearchParams*, std::string>;

  explicit XMLHttpRequest(GlobalScope& global);
  static XMLHttpRequest* create();

  State ready_state() const { return state_; }
  Result<void> open(std::string method, std::string_view url, bool is_async = true,
                    const std::optional<std::string>& username = {},
                    const std::optional<std::string>& password = {});
  Result<void> set_request_header(std::string_view name, std::string_view value);
  uint32_t timeout() const { return timeout_ms_; }
  Result<void> set_timeout(uint32_t milliseconds);
  bool with_credentials() const { return with_credentials_; }
  Result<void> set_with_credentials(bool value);
  XMLHttpRequestUpload& upload();
  Result<void> send(std::optional<Payload> body);
  void abort();

  std::string_view response_url() const {
    return response_->is_error() ? "" : head().url.href_without_fragment();
  }
  uint16_t status() const { return head().status; }
  const std::string& status_text() const { return head().status_text; }
  std::optional<std::string> get_response_header(std::string_view name) const {
    return head().headers.get(name);
  }
  std::string get_all_response_headers() const;
  Result<void> override_mime_type(std::string_view type);
  const std::string& response_type() const { return response_type_; }
  Result<void> set_response_type(std::string type);
  js::Local response() const;
  Result<js::Local> response_text() const;
  Result<Document*> response_xml() const;

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  const ResponseHead& head() const { return response_->head(); }
  bool is_blocking_window() const;
  Result<void> ensure_opened() const;
  Result<void> attach_body(Payload payload);
  void send_async();
  Result<void> send_and_wait();
  void schedule_timeout();
  void stop_fetch();
  void finish_upload();
  void receive_head(const ResponseHead& head);
  void receive_chunk(std::string_view bytes);
  void receive_end();
  void end_with_error(Atom event);
  // False if a listener has aborted or reopened the request.
  bool change_state(State state);

  js::Member<GlobalScope> global_;
  js::Member<XMLHttpRequestUpload> upload_;
  js::Member<XhrResponse> response_ = js::make<XhrResponse>();
  js::Member<Fetch> fetch_;
  FetchRequest request_;
  std::optional<url::MimeType> override_type_;
  std::string response_type_;
  std::optional<runtime::TimerId> timer_;
  double sent_at_ms_ = 0;
  uint32_t timeout_ms_ = 0;
  // Grows whenever a request is abandoned.
  uint32_t generation_ = 0;
  State state_ = State::Unsent;
  bool is_async_ = true;
  bool is_sent_ = false;
  bool is_uploading_ = false;
  bool with_credentials_ = false;
};

}  // namespace skiff::web
