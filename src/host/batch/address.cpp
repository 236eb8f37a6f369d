#include "host/batch/address.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/driver/tab.h"
#include "host/net/address_policy.h"
#include "host/net/message.h"

namespace skiff::batch {
namespace {

// A URL parser also takes "n/a", "12.50" and "ann@ferry.test" for hosts, and lists are full of those.
bool is_plausible_host(std::string_view text, const url::Url& url) {
  const std::string_view host = url.hostname();
  if (url.has_credentials() || !std::ranges::all_of(host, [](char c) {
        return is_ascii_alphanumeric(c) || std::string_view("-._[]:").contains(c);
      }))
    return false;
  if (net::parse_ip_address(host)) return text.starts_with(host);
  if (host == "localhost" || url.port_number()) return true;
  const size_t dot = host.rfind('.');
  return dot != std::string_view::npos && dot > 0 && host.size() - dot > 2;
}

std::string_view without_www(std::string_view host) { return host.substr(host.starts_with("www.") ? 4 : 0); }

}  // namespace

Result<url::Url> parse_address(std::string_view text) {
  text = trim(text);
  if (text.empty()) return fail(net::cause::invalid_url, "the row has no URL");
  const std::string completed = driver::complete_url(text);
  const std::optional<url::Url> url = url::Url::parse(completed);
  if (url && !url->is_http() && url->has_host())
    return fail(net::cause::unsupported_protocol,
                concat(url->scheme(), ": URLs cannot be opened in a batch"));
  if (!url || !url->is_http() || (completed != text && !is_plausible_host(text, *url)))
    return fail(net::cause::invalid_url,
                concat("'", truncate_utf8(text, 200), "' is not an http or https URL"));
  return *url;
}

bool is_same_host(const url::Url& a, const url::Url& b) {
  return without_www(a.host()) == without_www(b.host());
}

}  // namespace skiff::batch
