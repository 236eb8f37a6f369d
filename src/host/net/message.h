#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/loop.h"
#include "host/io/task.h"
#include "url/url.h"

namespace skiff::net {

// Why a request failed. Users see these names.
namespace cause {
inline constexpr ErrorKind invalid_url{"InvalidUrl"};
inline constexpr ErrorKind invalid_request{"InvalidRequest"};
inline constexpr ErrorKind unsupported_protocol{"UnsupportedProtocol"};
inline constexpr ErrorKind resolve_host{"CouldntResolveHost"};
inline constexpr ErrorKind connect{"CouldntConnect"};
inline constexpr ErrorKind proxy{"ProxyFailure"};
inline constexpr ErrorKind tls{"TlsFailure"};
inline constexpr ErrorKind timed_out{"OperationTimedout"};
inline constexpr ErrorKind empty_response{"EmptyResponse"};
inline constexpr ErrorKind truncated{"TruncatedResponse"};
inline constexpr ErrorKind connection_lost{"ConnectionLost"};
inline constexpr ErrorKind bad_response{"BadResponse"};
inline constexpr ErrorKind bad_encoding{"BadContentEncoding"};
inline constexpr ErrorKind too_large{"ResponseTooLarge"};
inline constexpr ErrorKind too_many_redirects{"TooManyRedirects"};
inline constexpr ErrorKind url_blocked{"UrlBlocked"};
inline constexpr ErrorKind address_blocked{"AddressBlocked"};
inline constexpr ErrorKind robots_blocked{"RobotsBlocked"};
inline constexpr ErrorKind unreadable_file{"CouldntReadFile"};
inline constexpr ErrorKind offline{"Offline"};
inline constexpr ErrorKind other{"NetworkError"};
}  // namespace cause

// "<Cause>: <detail>"
std::string describe(const Error& error);

Result<url::Url> parse_url(std::string_view text, const url::Url* base = nullptr);

struct Header {
  std::string name;
  std::string value;
};
using Headers = std::vector<Header>;

bool is_token(std::string_view text);
bool is_valid(const Header& header);
// The first value of that name.
std::optional<std::string_view> find_header(const Headers& headers, std::string_view name);
// Every value of that name, joined by commas.
std::string combined_header(const Headers& headers, std::string_view name);
void remove_header(Headers& headers, std::string_view name);
void set_header(Headers& headers, Header header);
// Empty for a status with no registered phrase.
std::string_view reason_phrase(int status);

struct Credentials {
  std::string user;
  std::string password;
  bool is_digest = false;
};

struct Request {
  url::Url url;
  std::string method = "GET";
  Headers headers;
  std::string body;
  // Replaces the limit on the whole transfer.
  std::optional<io::Milliseconds> timeout;
  std::optional<Credentials> credentials;
  // Replaces the option.
  std::optional<bool> allows_http2;
  bool ignores_certificate_errors = false;
};

// A response's content. The sender is held back while nobody reads, and destroying this drops the rest.
class Body {
 public:
  virtual ~Body() = default;
  // The next part, or the empty string at the end.
  virtual Task<Result<std::string>> read() = 0;
};

std::unique_ptr<Body> body_from(std::string bytes);
Task<Result<std::string>> read_all(Body& body, size_t max_bytes);

struct Response {
  int status = 0;
  std::string status_text;
  Headers headers;
  std::string protocol;
  std::string remote_address;
  int remote_port = 0;
  std::unique_ptr<Body> body;
  bool is_from_cache = false;
  bool has_verified_certificate = false;
  // A client has been shown its headers and its request's as the wire had them.
  bool has_wire_details = false;
};

bool is_redirect(const Response& response);

}  // namespace skiff::net
