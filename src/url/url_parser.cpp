#include "url/url_parser.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "url/host.h"
#include "url/percent_encoding.h"

namespace skiff::url {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_slash(char c, bool is_special) { return c == '/' || (is_special && c == '\\'); }

size_t find_slash(std::string_view text, bool is_special) {
  return std::ranges::find_if(text, [&](char c) { return is_slash(c, is_special); }) - text.begin();
}

bool skip_slash(std::string_view& text, bool is_special) {
  if (text.empty() || !is_slash(text.front(), is_special)) return false;
  text.remove_prefix(1);
  return true;
}

// Cuts off and returns what follows the first `delimiter`.
std::optional<std::string_view> take_suffix(std::string_view& text, char delimiter) {
  const size_t position = text.find(delimiter);
  if (position == npos) return std::nullopt;
  return std::exchange(text, text.substr(0, position)).substr(position + 1);
}

bool is_drive_letter(std::string_view text) {
  return text.size() == 2 && is_ascii_alpha(text[0]) && (text[1] == ':' || text[1] == '|');
}

bool starts_with_drive_letter(std::string_view path) {
  return is_drive_letter(path.substr(0, find_slash(path, true)));
}

// "/C:" if a serialized path begins with a drive, else "".
std::string_view drive_of(std::string_view path) {
  return path.size() >= 3 && path[2] == ':' && starts_with_drive_letter(path.substr(1)) ? path.substr(0, 3)
                                                                                        : "";
}

// 1 for ".", 2 for "..", in any spelling; else 0.
int count_dots(std::string_view segment) {
  int dots = 0;
  for (; dots < 2 && !segment.empty(); ++dots) {
    if (segment.front() == '.')
      segment.remove_prefix(1);
    else if (segment.front() == '%' && starts_with_ignoring_case(segment, "%2e"))
      segment.remove_prefix(3);
    else
      return 0;
  }
  return segment.empty() ? dots : 0;
}

void shorten_path(UrlRecord& url) {
  if (url.path.empty() || (url.is_file() && drive_of(url.path) == url.path)) return;
  url.path.resize(url.path.rfind('/'));
}

// https://url.spec.whatwg.org/#path-state
void parse_segments(UrlRecord& url, std::string_view path) {
  const bool is_special = url.is_special();
  for (bool is_last = false; !is_last;) {
    const std::string_view segment = path.substr(0, find_slash(path, is_special));
    path.remove_prefix(segment.size());
    is_last = !skip_slash(path, is_special);
    if (const int dots = count_dots(segment)) {
      if (dots == 2) shorten_path(url);
      if (is_last) url.path += '/';
    } else if (url.path.empty() && url.is_file() && is_drive_letter(segment)) {
      url.path = {'/', segment[0], ':'};
    } else {
      url.path += '/';
      append_percent_encoded(url.path, segment, EncodeSet::Path);
    }
  }
}

// https://url.spec.whatwg.org/#authority-state, and the path after it.
bool parse_authority(UrlRecord& url, std::string_view input) {
  const bool is_special = url.is_special();
  while (is_special && skip_slash(input, true)) continue;
  std::string_view authority = input.substr(0, find_slash(input, is_special));
  input.remove_prefix(authority.size());

  if (const size_t at = authority.rfind('@'); at != npos) {
    std::string_view username = authority.substr(0, at);
    append_percent_encoded(url.password, take_suffix(username, ':').value_or(""), EncodeSet::Userinfo);
    append_percent_encoded(url.username, username, EncodeSet::Userinfo);
    authority.remove_prefix(at + 1);
    if (authority.empty()) return false;
  }
  const size_t colon = find_port_colon(authority);
  if (colon == 0 || !parse_host_into(url, authority.substr(0, colon))) return false;
  if (colon != npos && !parse_port_into(url, authority.substr(colon + 1))) return false;
  parse_path_start(url, input);
  return true;
}

void inherit_path(UrlRecord& url, const Url& base, std::string_view relative_path) {
  url.path = base.pathname();
  if (relative_path.empty()) {
    url.query = base.query();
    return;
  }
  if (url.is_file() && starts_with_drive_letter(relative_path))
    url.path.clear();
  else
    shorten_path(url);
  parse_segments(url, relative_path);
}

// https://url.spec.whatwg.org/#relative-state
bool parse_relative(UrlRecord& url, std::string_view input, const Url& base) {
  const bool is_special = url.is_special();
  const bool is_absolute_path = skip_slash(input, is_special);
  if (is_absolute_path && skip_slash(input, is_special)) return parse_authority(url, input);
  url.username = base.username();
  url.password = base.password();
  if (base.has_host()) url.host = base.hostname();
  url.port = base.port_number();
  if (is_absolute_path)
    parse_segments(url, input);
  else
    inherit_path(url, base, input);
  return true;
}

// https://url.spec.whatwg.org/#file-state. `base` is null unless it is a file URL.
bool parse_file(UrlRecord& url, std::string_view input, const Url* base) {
  url.host = base ? base->hostname() : "";
  const bool is_absolute_path = skip_slash(input, true);
  if (is_absolute_path && skip_slash(input, true)) {
    const std::string_view host =
        starts_with_drive_letter(input) ? "" : input.substr(0, find_slash(input, true));
    if (!parse_host_into(url, host)) return false;
    parse_path_start(url, input.substr(host.size()));
  } else if (base && !is_absolute_path) {
    inherit_path(url, *base, input);
  } else {
    if (base && !starts_with_drive_letter(input)) url.path = drive_of(base->pathname());
    parse_segments(url, input);
  }
  return true;
}

// Everything before the query. `has_more` says that a query or a fragment follows.
bool parse_hierarchy(UrlRecord& url, std::string_view input, const Url* base, bool has_more) {
  const size_t length = scheme_length(input);
  if (length == 0 && (!base || base->has_opaque_path())) return false;
  url.scheme = length ? to_ascii_lower(input.substr(0, length)) : std::string(base->scheme());
  if (length) input.remove_prefix(length + 1);
  if (base && base->scheme() != url.scheme) base = nullptr;

  if (url.is_file()) return parse_file(url, input, base);
  if (base && (length == 0 || url.is_special())) return parse_relative(url, input, *base);
  if (url.is_special()) return parse_authority(url, input);
  if (input.starts_with("//")) return parse_authority(url, input.substr(2));
  if (input.starts_with('/')) {
    parse_path_start(url, input);
    return true;
  }
  append_percent_encoded(url.path, input, EncodeSet::C0Control);
  // A last space would be trimmed if the query and the fragment went.
  if (has_more && url.path.ends_with(' ')) url.path.replace(url.path.size() - 1, 1, "%20");
  return true;
}

std::string_view trim_controls_and_spaces(std::string_view text) {
  while (!text.empty() && static_cast<uint8_t>(text.front()) <= ' ') text.remove_prefix(1);
  while (!text.empty() && static_cast<uint8_t>(text.back()) <= ' ') text.remove_suffix(1);
  return text;
}

}  // namespace

std::optional<uint16_t> default_port(std::string_view scheme) {
  if (scheme == "https" || scheme == "wss") return 443;
  if (scheme == "http" || scheme == "ws") return 80;
  if (scheme == "ftp") return 21;
  return std::nullopt;
}

bool is_special_scheme(std::string_view scheme) { return default_port(scheme) || scheme == "file"; }
bool UrlRecord::is_special() const { return is_special_scheme(scheme); }

UrlRecord UrlRecord::of(const Url& url) {
  UrlRecord record;
  record.scheme = url.scheme();
  record.username = url.username();
  record.password = url.password();
  if (url.has_host()) record.host = url.hostname();
  record.port = url.port_number();
  record.path = url.pathname();
  record.query = url.query();
  record.fragment = url.fragment();
  return record;
}

std::string clean_input(std::string_view input) {
  std::string text = to_scalar_values(std::string(input));
  std::erase_if(text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  return text;
}

size_t scheme_length(std::string_view input) {
  if (input.empty() || !is_ascii_alpha(input.front())) return 0;
  const auto* end = std::ranges::find_if_not(
      input, [](char c) { return is_ascii_alphanumeric(c) || c == '+' || c == '-' || c == '.'; });
  return end != input.end() && *end == ':' ? end - input.begin() : 0;
}

size_t find_port_colon(std::string_view host_and_port) {
  return host_and_port.find(':', host_and_port.starts_with('[') ? host_and_port.find(']') : 0);
}

bool parse_host_into(UrlRecord& url, std::string_view host) {
  std::optional<std::string> parsed =
      url.is_file() && host.empty() ? "" : parse_host(host, !url.is_special());
  if (!parsed) return false;
  if (url.is_file() && *parsed == "localhost") parsed->clear();
  url.host = std::move(parsed);
  return true;
}

bool parse_port_into(UrlRecord& url, std::string_view digits) {
  int port = 0;
  for (const char digit : digits) {
    port = (port * 10) + (digit - '0');
    if (!is_ascii_digit(digit) || port > UINT16_MAX) return false;
  }
  url.port = port;
  if (digits.empty() || url.port == default_port(url.scheme)) url.port.reset();
  return true;
}

void parse_path_start(UrlRecord& url, std::string_view path) {
  if (path.empty() && !url.is_special() && url.host) return;
  skip_slash(path, url.is_special());
  parse_segments(url, path);
}

std::string encode_query(std::string_view scheme, std::string_view query, Encoding encoding) {
  const bool is_special = is_special_scheme(scheme);
  if (!is_special || scheme.starts_with("ws")) encoding = Encoding::utf8();
  return percent_encode(query, is_special ? EncodeSet::SpecialQuery : EncodeSet::Query, encoding);
}

std::optional<UrlRecord> parse_record(std::string_view input, const Url* base, Encoding encoding) {
  const std::string cleaned = clean_input(trim_controls_and_spaces(input));
  input = cleaned;
  const std::optional<std::string_view> fragment = take_suffix(input, '#');
  const std::optional<std::string_view> query = take_suffix(input, '?');

  UrlRecord url;
  if (base && cleaned.starts_with('#'))
    url = UrlRecord::of(*base);
  else if (!parse_hierarchy(url, input, base, query || fragment))
    return std::nullopt;
  if (query) url.query = encode_query(url.scheme, *query, encoding);
  if (fragment) append_percent_encoded(url.fragment.emplace(), *fragment, EncodeSet::Fragment);
  return url;
}

}  // namespace skiff::url
