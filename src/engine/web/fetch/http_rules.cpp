#include "engine/web/fetch/http_rules.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

bool has_cors_unsafe_byte(std::string_view value) {
  return std::ranges::any_of(value, [](char c) {
    return (static_cast<uint8_t>(c) < ' ' && c != '\t') ||
           std::string_view("\"():<>?@[\\]{}\x7F").contains(c);
  });
}

// "bytes=FIRST-" or "bytes=FIRST-LAST".
bool is_simple_range(std::string_view value) {
  constexpr std::string_view unit = "bytes=";
  if (!value.starts_with(unit)) return false;
  const std::vector<std::string_view> bounds = split(value.substr(unit.size()), '-');
  const std::optional<int64_t> first = bounds.size() == 2 ? parse_integer(bounds[0]) : std::nullopt;
  return first && (bounds[1].empty() || parse_integer(bounds[1]) >= first);
}

}  // namespace

bool is_forbidden_method(std::string_view method) {
  return is_one_of(to_ascii_upper(method), {"CONNECT", "TRACE", "TRACK"});
}
bool is_cors_safelisted_method(std::string_view method) { return is_one_of(method, {"GET", "HEAD", "POST"}); }

std::string normalize_method(std::string method) {
  std::string upper = to_ascii_upper(method);
  return is_one_of(upper, {"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}) ? std::move(upper)
                                                                               : std::move(method);
}

bool is_header_value(std::string_view value) {
  return value.find_first_of(std::string_view("\0\r\n", 3)) == std::string_view::npos;
}

bool is_forbidden_request_header(std::string_view name, std::string_view value) {
  const std::string lower = to_ascii_lower(name);
  if (is_one_of(lower, {"x-http-method", "x-http-method-override", "x-method-override"}))
    return std::ranges::any_of(url::split_header_value(value), is_forbidden_method);
  return lower.starts_with("proxy-") || lower.starts_with("sec-") ||
         is_one_of(lower, {"accept-charset",
                           "accept-encoding",
                           "access-control-request-headers",
                           "access-control-request-method",
                           "connection",
                           "content-length",
                           "cookie",
                           "cookie2",
                           "date",
                           "dnt",
                           "expect",
                           "host",
                           "keep-alive",
                           "origin",
                           "referer",
                           "set-cookie",
                           "te",
                           "trailer",
                           "transfer-encoding",
                           "upgrade",
                           "via"});
}

bool is_forbidden_response_header(std::string_view name) {
  return is_one_of(to_ascii_lower(name), {"set-cookie", "set-cookie2"});
}

bool is_cors_safelisted_request_header(std::string_view name, std::string_view value) {
  constexpr size_t longest_value = 128;
  if (utf16_length(value) > longest_value) return false;
  const std::string lower = to_ascii_lower(name);
  if (lower == "accept") return !has_cors_unsafe_byte(value);
  if (lower == "range") return is_simple_range(value);
  if (lower == "accept-language" || lower == "content-language")
    return std::ranges::all_of(
        value, [](char c) { return is_ascii_alphanumeric(c) || std::string_view(" *,-.;=").contains(c); });
  if (lower != "content-type" || has_cors_unsafe_byte(value)) return false;
  const std::optional<url::MimeType> type = url::MimeType::parse(value);
  return type && is_one_of(type->essence(),
                           {"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"});
}

bool is_no_cors_safelisted_request_header(std::string_view name, std::string_view value) {
  return !equals_ignoring_case(name, "range") && is_cors_safelisted_request_header(name, value);
}

bool is_null_body_status(int status) {
  return std::ranges::contains(std::array{101, 103, 204, 205, 304}, status);
}
bool is_redirect_status(int status) {
  return std::ranges::contains(std::array{301, 302, 303, 307, 308}, status);
}

bool has_bad_port(const url::Url& url) {
  static constexpr auto ports = std::to_array<uint16_t>(
      {0,    1,    7,    9,    11,   13,   15,   17,   19,   20,   21,   22,   23,   25,   37,   42,   43,
       53,   69,   77,   79,   87,   95,   101,  102,  103,  104,  109,  110,  111,  113,  115,  117,  119,
       123,  135,  137,  139,  143,  161,  179,  389,  427,  465,  512,  513,  514,  515,  526,  530,  531,
       532,  540,  548,  554,  556,  563,  587,  601,  636,  989,  990,  993,  995,  1719, 1720, 1723, 2049,
       3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080});
  const std::optional<uint16_t> port = url.port_number();
  return port && std::ranges::binary_search(ports, *port);
}

ResponseHead filter_for_script(ResponseHead head, CredentialsMode credentials) {
  if (!head.is_cors_same_origin())
    return {.type = head.type,
            .url = head.type == ResponseType::OpaqueRedirect ? head.url : url::Url(),
            .status = 0};

  std::vector<std::string> exposed = head.headers.get_split("Access-Control-Expose-Headers");
  if (!std::ranges::all_of(exposed,
                           [](const std::string& name) { return name.empty() || url::is_http_token(name); }))
    exposed.clear();
  const bool exposes_all = head.type != ResponseType::Cors ||
                           (credentials != CredentialsMode::Include && std::ranges::contains(exposed, "*"));
  exposed.insert(exposed.end(), {"cache-control", "content-language", "content-length", "content-type",
                                 "expires", "last-modified", "pragma"});

  for (const auto& [name, value] : std::exchange(head.headers, {})) {
    const auto is_this = [&](const std::string& other) { return equals_ignoring_case(name, other); };
    if (!is_forbidden_response_header(name) && (exposes_all || std::ranges::any_of(exposed, is_this)))
      head.headers.append(name, value);
  }
  return head;
}

}  // namespace skiff::web
