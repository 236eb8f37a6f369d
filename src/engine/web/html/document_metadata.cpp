#include "engine/web/html/document_metadata.h"

#include <unicode/ucal.h>

#include <ctime>

#include "base/strings.h"
#include "engine/runtime/clock.h"
#include "engine/runtime/host_services.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/window.h"
#include "url/site.h"

namespace skiff::web {
namespace {

// Null for a document that has no cookies.
Result<Json> cookie_scope(Document& document) {
  if (!document.window()) return Json();
  if (document.origin().is_opaque() && document.url().scheme() != "file" && !document.url().is_about_blank())
    return fail(DomError::Security, "Access is denied for a document with an opaque origin.");
  // about:blank and about:srcdoc frames share their creator's cookies, whatever its <base> says.
  url::Url url = document.url().scheme() == "about" ? document.fallback_base_url() : document.url();
  if (url.origin() != document.origin())
    url = url::Url::parse(document.origin().serialize()).value_or(url::Url());
  if (!url.is_http()) return Json();
  return Json{{"url", url.href()}, {"siteForCookies", document.window()->site_for_cookies()}};
}

double modified_at_ms(Document& document) {
  std::tm fields{};
  const std::optional<std::string>& header = DocumentLoad::of(document).last_modified_header;
  if (!header || !strptime(header->c_str(), "%a, %d %b %Y %H:%M:%S", &fields))
    return runtime::page_wall_time_ms();
  return static_cast<double>(timegm(&fields)) * 1000;
}

// The tab's time zone is ICU's default; the C library knows only UTC.
double zone_offset_ms(double at_ms) {
  UErrorCode status = U_ZERO_ERROR;
  UCalendar* calendar = ucal_open(nullptr, 0, nullptr, UCAL_GREGORIAN, &status);
  ucal_setMillis(calendar, at_ms, &status);
  const int offset =
      ucal_get(calendar, UCAL_ZONE_OFFSET, &status) + ucal_get(calendar, UCAL_DST_OFFSET, &status);
  ucal_close(calendar);
  return U_SUCCESS(status) ? offset : 0;
}

}  // namespace

Location* location(Document& document) {
  return document.window() ? &document.window()->location() : nullptr;
}
Window* default_view(Document& document) { return document.window(); }
std::string_view ready_state(Document& document) { return DocumentLoad::of(document).ready_state(); }
const std::string& referrer(Document& document) { return DocumentLoad::of(document).referrer; }
std::string domain(Document& document) { return document.origin().host(); }

// As in Chromium, whose documents are keyed by origin: a valid value is accepted and relaxes nothing.
Result<void> set_domain(Document& document, std::string_view value) {
  const url::Origin& origin = document.origin();
  const bool is_suffix = origin.host() == value || origin.host().ends_with(concat('.', value));
  if (!document.window() || origin.is_opaque() || !is_suffix ||
      !url::is_same_site(origin, {origin.scheme(), std::string(value), origin.port()}))
    return fail(DomError::Security, concat('\'', value, "' is not a suffix of '", origin.host(), "'."));
  return {};
}

std::string last_modified(Document& document) {
  const double at_ms = modified_at_ms(document);
  const auto local_seconds = static_cast<std::time_t>((at_ms + zone_offset_ms(at_ms)) / 1000);
  std::tm fields{};
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%m/%d/%Y %H:%M:%S", gmtime_r(&local_seconds, &fields))};
}

Result<std::string> cookie(Document& document) {
  Json scope = TRY(cookie_scope(document));
  if (scope.is_null()) return {};
  return TRY(runtime::call_host_and_wait("cookies.get", std::move(scope)))["cookie"].string();
}

Result<void> set_cookie(Document& document, std::string value) {
  Json scope = TRY(cookie_scope(document));
  if (!scope.is_null())
    TRY(runtime::call_host_and_wait("cookies.set", std::move(scope.set("cookie", std::move(value)))));
  return {};
}

bool hidden(Document& document) { return !document.window(); }
std::string_view visibility_state(Document& document) { return hidden(document) ? "hidden" : "visible"; }

}  // namespace skiff::web
