#include "engine/web/csp/policy.h"

#include "base/strings.h"
#include "engine/web/crypto/digest.h"
#include "url/percent_encoding.h"

namespace skiff::web::csp {
namespace {

struct Hash {
  std::string algorithm;
  std::string bytes;

  bool operator==(const Hash&) const = default;
};

std::string_view unquoted(std::string_view source) {
  const bool is_quoted = source.size() > 2 && source.front() == '\'' && source.back() == '\'';
  return is_quoted ? source.substr(1, source.size() - 2) : "";
}

// From text such as "sha256-…", in either alphabet of base64.
std::optional<Hash> parse_hash(std::string_view text) {
  const std::string name = to_ascii_lower(text.substr(0, 7));
  if (!is_one_of(name, {"sha256-", "sha384-", "sha512-"})) return std::nullopt;
  auto bytes = base64_decode(replace_all(replace_all(text.substr(7), "-", "+"), "_", "/"));
  if (!bytes) return std::nullopt;
  return Hash{concat("SHA-", name.substr(3, 3)), std::move(*bytes)};
}

// A source also allows the secure form of its scheme.
bool scheme_matches(std::string_view pattern, std::string_view scheme) {
  return pattern == scheme || (pattern == "http" && scheme == "https") ||
         (pattern == "ws" && scheme == "wss");
}

bool host_matches(std::string_view pattern, std::string_view host) {
  return pattern == "*" || pattern.starts_with("*.") ? host.ends_with(pattern.substr(1)) : pattern == host;
}

bool port_matches(std::string_view pattern, const url::Url& url) {
  if (pattern.empty()) return !url.port_number();
  const std::optional<int64_t> port = parse_integer(pattern);
  return pattern == "*" ||
         (port && (port == url.port_or_default() || (port == 80 && url.port_or_default() == 443)));
}

bool path_matches(std::string_view pattern, std::string_view path) {
  const std::string wanted = url::percent_decode(pattern.substr(0, pattern.find_first_of("?#")));
  const std::string actual = url::percent_decode(path);
  return wanted.empty() || (wanted.ends_with('/') ? actual.starts_with(wanted) : actual == wanted);
}

bool is_self(const url::Url& url, const url::Origin& self) {
  if (url.scheme() == "file") return self.scheme() == "file" || self.is_opaque();
  if (self.is_opaque() || url.hostname() != self.host() || url.port_number() != self.port()) return false;
  return is_one_of(url.scheme(), {"https", "wss", self.scheme()}) ||
         (self.scheme() == "http" && url.scheme() == "ws");
}

// https://w3c.github.io/webappsec-csp/#match-url-to-source-expression
bool source_matches(std::string_view source, const url::Url& url, const url::Origin& self,
                    bool is_redirected) {
  if (source == "*") return is_one_of(url.scheme(), {"http", "https", "ws", "wss", self.scheme()});
  if (source.starts_with('\'')) return equals_ignoring_case(source, "'self'") && is_self(url, self);
  if (source.ends_with(':'))
    return scheme_matches(to_ascii_lower(source.substr(0, source.size() - 1)), url.scheme());

  std::string scheme = self.scheme();
  if (const size_t end = source.find("://"); end != std::string_view::npos && end < source.find('/')) {
    scheme = to_ascii_lower(source.substr(0, end));
    source.remove_prefix(end + 3);
  }
  const size_t path_start = std::min(source.find('/'), source.size());
  const std::string authority = to_ascii_lower(source.substr(0, path_start));
  const std::vector<std::string_view> parts = split(authority, ':');
  return !url.hostname().empty() && !authority.empty() && parts.size() <= 2 &&
         scheme_matches(scheme, url.scheme()) && host_matches(parts[0], url.hostname()) &&
         port_matches(parts.size() == 2 ? parts[1] : "", url) &&
         (is_redirected || path_matches(source.substr(path_start), url.pathname()));
}

// https://w3c.github.io/webappsec-csp/#directive-fallback-list
std::string_view fallbacks_of(std::string_view directive) {
  if (directive.starts_with("script-src")) return "script-src default-src";
  if (directive.starts_with("style-src")) return "style-src default-src";
  if (directive == "worker-src") return "child-src script-src default-src";
  if (directive == "frame-src") return "child-src default-src";
  return directive.ends_with("-src") ? "default-src" : "";
}

}  // namespace

bool SourceList::has_keyword(std::string_view keyword) const {
  return std::ranges::any_of(sources_,
                             [&](const auto& each) { return equals_ignoring_case(unquoted(each), keyword); });
}

bool SourceList::matches_url(const url::Url& url, const url::Origin& self, bool is_redirected) const {
  return std::ranges::any_of(
      sources_, [&](const auto& each) { return source_matches(each, url, self, is_redirected); });
}

bool SourceList::matches_nonce(std::string_view nonce) const {
  return !nonce.empty() && std::ranges::any_of(sources_, [&](const auto& each) {
    return starts_with_ignoring_case(unquoted(each), "nonce-") && unquoted(each).substr(6) == nonce;
  });
}

bool SourceList::matches_hash_of(std::string_view text) const {
  return std::ranges::any_of(sources_, [&](const auto& each) {
    const std::optional<Hash> hash = parse_hash(unquoted(each));
    return hash && compute_digest(hash->algorithm, text) == hash->bytes;
  });
}

bool SourceList::matches_integrity(std::string_view metadata) const {
  bool has_any = false;
  for (const std::string_view item : split_on_whitespace(metadata)) {
    const std::optional<Hash> hash = parse_hash(item.substr(0, item.find('?')));
    if (!hash) continue;
    if (std::ranges::none_of(sources_, [&](const auto& each) { return parse_hash(unquoted(each)) == hash; }))
      return false;
    has_any = true;
  }
  return has_any;
}

bool SourceList::has_nonce_or_hash() const {
  return std::ranges::any_of(sources_, [](const auto& each) {
    return starts_with_ignoring_case(unquoted(each), "nonce-") || parse_hash(unquoted(each));
  });
}

const SourceList* Policy::list_for(std::string_view directive) const {
  if (const auto own = directives.find(directive); own != directives.end()) return &own->second;
  for (const std::string_view name : split_on_whitespace(fallbacks_of(directive)))
    if (const auto found = directives.find(name); found != directives.end()) return &found->second;
  return nullptr;
}

Policy parse_policy(std::string_view text, const url::Origin& self) {
  Policy policy{.text = std::string(trim(text)), .self = self};
  for (const std::string_view directive : split(text, ';')) {
    const std::vector<std::string_view> words = split_on_whitespace(directive);
    if (!words.empty())
      policy.directives.try_emplace(to_ascii_lower(words[0]),
                                    std::vector<std::string>(words.begin() + 1, words.end()));
  }
  return policy;
}

}  // namespace skiff::web::csp
