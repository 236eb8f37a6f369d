#include "engine/web/url/dom_url.h"

#include "base/strings.h"
#include "engine/web/file/blob.h"
#include "engine/web/file/blob_url_store.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/url/url_search_params.h"

namespace skiff::web {
namespace {

// https://url.spec.whatwg.org/#api-url-parser
std::optional<url::Url> parse_with_base(std::string_view url, const std::optional<std::string>& base) {
  if (!base) return url::Url::parse(url);
  const std::optional<url::Url> base_url = url::Url::parse(*base);
  return base_url ? url::Url::parse(url, &*base_url) : std::nullopt;
}

}  // namespace

Result<URL*> URL::create(std::string_view url, const std::optional<std::string>& base) {
  if (URL* parsed = parse(url, base)) return parsed;
  return fail(JsError::Type, base && !url::Url::parse(*base) ? "Invalid base URL" : "Invalid URL");
}

URL* URL::parse(std::string_view url, const std::optional<std::string>& base) {
  std::optional<url::Url> parsed = parse_with_base(url, base);
  return parsed ? js::make<URL>(std::move(*parsed)) : nullptr;
}

bool URL::can_parse(std::string_view url, const std::optional<std::string>& base) {
  return parse_with_base(url, base).has_value();
}

URLSearchParams& URL::search_params() {
  if (!search_params_)
    search_params_ = js::make<URLSearchParams>(url::parse_form_urlencoded(url_.query().value_or("")), this);
  return *search_params_;
}

Result<void> URL::set_href(std::string_view value) {
  std::optional<url::Url> parsed = url::Url::parse(value);
  if (!parsed) return fail(JsError::Type, "Invalid URL");
  url_ = std::move(*parsed);
  update_search_params();
  return {};
}

void URL::set_search(std::string_view value) {
  url_.set_search(value);
  update_search_params();
}

void URL::update_search_params() {
  if (search_params_) search_params_->reset(url::parse_form_urlencoded(url_.query().value_or("")));
}

void URL::Trace(js::Visitor* visitor) const {
  js::trace(visitor, search_params_);
  Wrappable::Trace(visitor);
}

std::string url_create_object_url(const Blob& blob) {
  return register_blob_url(GlobalScope::current(), blob.contents(), blob.type());
}

void url_revoke_object_url(std::string_view url) {
  if (const std::optional<url::Url> parsed = url::Url::parse(url))
    revoke_blob_url(GlobalScope::current(), *parsed);
}

}  // namespace skiff::web
