#pragma once

#include "engine/js/wrappable.h"
#include "url/url.h"

namespace skiff::web {

class Blob;
class URLSearchParams;

// https://url.spec.whatwg.org/#url-class
class URL final : public js::Wrappable {
  SKIFF_INTERFACE(URL);

 public:
  explicit URL(url::Url url) : url_(std::move(url)) {}
  static Result<URL*> create(std::string_view url, const std::optional<std::string>& base);
  static URL* parse(std::string_view url, const std::optional<std::string>& base);
  static bool can_parse(std::string_view url, const std::optional<std::string>& base);

  const std::string& href() const { return url_.href(); }
  const std::string& to_json() const { return url_.href(); }
  std::string origin() const { return url_.origin().serialize(); }
  std::string_view protocol() const { return url_.protocol(); }
  std::string_view username() const { return url_.username(); }
  std::string_view password() const { return url_.password(); }
  std::string_view host() const { return url_.host(); }
  std::string_view hostname() const { return url_.hostname(); }
  std::string_view port() const { return url_.port(); }
  std::string_view pathname() const { return url_.pathname(); }
  std::string_view search() const { return url_.search(); }
  std::string_view hash() const { return url_.hash(); }
  URLSearchParams& search_params();

  Result<void> set_href(std::string_view value);
  void set_protocol(std::string_view value) { url_.set_protocol(value); }
  void set_username(std::string_view value) { url_.set_username(value); }
  void set_password(std::string_view value) { url_.set_password(value); }
  void set_host(std::string_view value) { url_.set_host(value); }
  void set_hostname(std::string_view value) { url_.set_hostname(value); }
  void set_port(std::string_view value) { url_.set_port(value); }
  void set_pathname(std::string_view value) { url_.set_pathname(value); }
  void set_search(std::string_view value);
  void set_hash(std::string_view value) { url_.set_hash(value); }

  void Trace(js::Visitor* visitor) const override;

 private:
  friend class URLSearchParams;
  void update_search_params();

  url::Url url_;
  js::Member<URLSearchParams> search_params_;
};

std::string url_create_object_url(const Blob& blob);
void url_revoke_object_url(std::string_view url);

}  // namespace skiff::web
