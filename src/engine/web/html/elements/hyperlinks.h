#pragma once

#include "engine/web/html/elements/html_element.h"
#include "engine/web/html/elements/reflection.h"
#include "url/url.h"

namespace skiff::web {

// What <a> and <area> share. https://html.spec.whatwg.org/#api-for-a-and-area-elements
class HyperlinkElement : public HTMLElement {
 public:
  using HTMLElement::HTMLElement;

  std::string href() { return reflect::get_url(*this, "href"_atom); }
  std::string origin() const;
  std::string protocol() const { return parsed_url() ? part(&url::Url::protocol) : ":"; }
  std::string username() const { return part(&url::Url::username); }
  std::string password() const { return part(&url::Url::password); }
  std::string host() const { return part(&url::Url::host); }
  std::string hostname() const { return part(&url::Url::hostname); }
  std::string port() const { return part(&url::Url::port); }
  std::string pathname() const { return part(&url::Url::pathname); }
  std::string search() const { return part(&url::Url::search); }
  std::string hash() const { return part(&url::Url::hash); }
  void set_protocol(std::string_view value) {
    edit([value](url::Url& url) { url.set_protocol(value); });
  }
  void set_username(std::string_view value) {
    edit([value](url::Url& url) { url.set_username(value); });
  }
  void set_password(std::string_view value) {
    edit([value](url::Url& url) { url.set_password(value); });
  }
  void set_host(std::string_view value) {
    edit([value](url::Url& url) { url.set_host(value); });
  }
  void set_hostname(std::string_view value) {
    edit([value](url::Url& url) { url.set_hostname(value); });
  }
  void set_port(std::string_view value) {
    edit([value](url::Url& url) { url.set_port(value); });
  }
  void set_pathname(std::string_view value) {
    edit([value](url::Url& url) { url.set_pathname(value); });
  }
  void set_search(std::string_view value) {
    edit([value](url::Url& url) { url.set_search(value); });
  }
  void set_hash(std::string_view value) {
    edit([value](url::Url& url) { url.set_hash(value); });
  }

  bool has_activation_behavior() const override { return has_attribute("href"_atom); }
  void activate(Event& event) override;

 private:
  std::optional<url::Url> parsed_url() const;
  std::string part(std::string_view (url::Url::*getter)() const) const;
  void edit(const std::function<void(url::Url&)>& change);
};

class HTMLAnchorElement final : public HyperlinkElement {
  SKIFF_INTERFACE(HTMLAnchorElement);

 public:
  using HyperlinkElement::HyperlinkElement;

  std::string text() const { return descendant_text(); }
  void set_text(std::string text) { replace_all_with_text(std::move(text)); }
};

class HTMLAreaElement final : public HyperlinkElement {
  SKIFF_INTERFACE(HTMLAreaElement);

 public:
  using HyperlinkElement::HyperlinkElement;
};

}  // namespace skiff::web
