#pragma once

#include <variant>

#include "engine/js/wrappable.h"
#include "url/percent_encoding.h"

namespace skiff::web {

class URL;

// https://url.spec.whatwg.org/#interface-urlsearchparams
class URLSearchParams final : public js::Wrappable {
  SKIFF_INTERFACE(URLSearchParams);

 public:
  using Init = std::variant<std::vector<std::vector<std::string>>, url::FormPairs, std::string>;

  URLSearchParams(url::FormPairs pairs, URL* url);
  static Result<URLSearchParams*> create(Init init);

  size_t size() const { return pairs_.size(); }
  void append(std::string name, std::string value);
  void delete_(std::string_view name, const std::optional<std::string>& value);
  std::optional<std::string_view> get(std::string_view name) const;
  std::vector<std::string_view> get_all(std::string_view name) const;
  bool has(std::string_view name, const std::optional<std::string>& value) const;
  void set(std::string name, std::string value);
  void sort();
  std::optional<std::pair<std::string, std::string>> entry_at(size_t index) const;
  std::string to_string() const { return url::serialize_form_urlencoded(pairs_); }

  // For the URL whose query has changed.
  void reset(url::FormPairs pairs) { pairs_ = std::move(pairs); }

  void Trace(js::Visitor* visitor) const override;

 private:
  void update_url();

  url::FormPairs pairs_;
  js::Member<URL> url_;
};

}  // namespace skiff::web
