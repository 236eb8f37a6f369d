#pragma once

#include "engine/js/wrappable.h"
#include "url/url.h"

namespace skiff::web {

class Window;

// https://html.spec.whatwg.org/#the-location-interface
class Location final : public js::Wrappable {
  SKIFF_INTERFACE(Location);

 public:
  explicit Location(Window& window);
  Window& window() const { return *window_; }

  const std::string& href() const { return url().href(); }
  std::string origin() const { return url().origin().serialize(); }
  std::string_view protocol() const { return url().protocol(); }
  std::string_view host() const { return url().host(); }
  std::string_view hostname() const { return url().hostname(); }
  std::string_view port() const { return url().port(); }
  std::string_view pathname() const { return url().pathname(); }
  std::string_view search() const { return url().search(); }
  std::string_view hash() const { return url().hash(); }

  Result<void> set_href(std::string_view value) { return assign(value); }
  Result<void> set_protocol(std::string_view value);
  void set_host(std::string_view value) { change(&url::Url::set_host, value); }
  void set_hostname(std::string_view value) { change(&url::Url::set_hostname, value); }
  void set_port(std::string_view value) { change(&url::Url::set_port, value); }
  void set_pathname(std::string_view value) { change(&url::Url::set_pathname, value); }
  void set_search(std::string_view value);
  void set_hash(std::string_view value);

  Result<void> assign(std::string_view text);
  Result<void> replace(std::string_view text);
  void reload();

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  const url::Url& url() const;
  void change(void (url::Url::*setter)(std::string_view), std::string_view value);
  void go_to(url::Url url, bool replace = false);

  js::Member<Window> window_;
};

}  // namespace skiff::web
