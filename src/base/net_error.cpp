#include "base/net_error.h"

#include <algorithm>
#include <array>

namespace skiff {
namespace {

constexpr NetError failed{"net::ERR_FAILED", -2};
constexpr NetError aborted{"net::ERR_ABORTED", -3, "Aborted"};
constexpr NetError timed_out{"net::ERR_TIMED_OUT", -7, "TimedOut"};
constexpr NetError access_denied{"net::ERR_ACCESS_DENIED", -10, "AccessDenied"};
constexpr NetError blocked_by_client{"net::ERR_BLOCKED_BY_CLIENT", -20, "BlockedByClient"};
constexpr NetError blocked_by_response{"net::ERR_BLOCKED_BY_RESPONSE", -27, "BlockedByResponse"};
constexpr NetError reset{"net::ERR_CONNECTION_RESET", -101, "ConnectionReset"};
constexpr NetError refused{"net::ERR_CONNECTION_REFUSED", -102, "ConnectionRefused"};
constexpr NetError not_resolved{"net::ERR_NAME_NOT_RESOLVED", -105, "NameNotResolved"};
constexpr NetError disconnected{"net::ERR_INTERNET_DISCONNECTED", -106, "InternetDisconnected"};

constexpr auto by_reason = std::to_array<NetError>({
    failed,
    aborted,
    timed_out,
    access_denied,
    blocked_by_client,
    blocked_by_response,
    reset,
    refused,
    not_resolved,
    disconnected,
    {"net::ERR_CONNECTION_CLOSED", -100, "ConnectionClosed"},
    {"net::ERR_CONNECTION_ABORTED", -103, "ConnectionAborted"},
    {"net::ERR_CONNECTION_FAILED", -104, "ConnectionFailed"},
    {"net::ERR_ADDRESS_UNREACHABLE", -109, "AddressUnreachable"},
});

struct Translation {
  std::string_view kind;
  // Words of the message, where Chromium tells apart what is one kind here.
  std::string_view detail;
  NetError error;
};

// The first that fits counts.
constexpr auto translations = std::to_array<Translation>({
    {"Aborted", "", aborted},
    {"NotAPage", "", aborted},
    {"Offline", "", disconnected},
    {"CouldntResolveHost", "", not_resolved},
    {"CouldntConnect", "", refused},
    {"ConnectionLost", "", reset},
    {"OperationTimedout", "", timed_out},
    {"ProxyFailure", "", {"net::ERR_PROXY_CONNECTION_FAILED", -130}},
    {"TlsFailure", "subject name", {"net::ERR_CERT_COMMON_NAME_INVALID", -200}},
    {"TlsFailure", "expired", {"net::ERR_CERT_DATE_INVALID", -201}},
    {"TlsFailure", "certificate", {"net::ERR_CERT_AUTHORITY_INVALID", -202}},
    {"TlsFailure", "", {"net::ERR_SSL_PROTOCOL_ERROR", -107}},
    {"EmptyResponse", "", {"net::ERR_EMPTY_RESPONSE", -324}},
    {"TruncatedResponse", "outstanding", {"net::ERR_INCOMPLETE_CHUNKED_ENCODING", -355}},
    {"TruncatedResponse", "", {"net::ERR_CONTENT_LENGTH_MISMATCH", -354}},
    {"BadResponse", "", {"net::ERR_INVALID_HTTP_RESPONSE", -370}},
    {"BadContentEncoding", "", {"net::ERR_CONTENT_DECODING_FAILED", -330}},
    {"ResponseTooLarge", "", {"net::ERR_FILE_TOO_BIG", -8}},
    {"TooManyRedirects", "", {"net::ERR_TOO_MANY_REDIRECTS", -310}},
    {"InvalidRedirect", "not one HTTP URL", {"net::ERR_UNSAFE_REDIRECT", -311}},
    {"InvalidUrl", "", {"net::ERR_INVALID_URL", -300}},
    {"InvalidRequest", "", {"net::ERR_INVALID_ARGUMENT", -4}},
    {"UnsupportedScheme", "", {"net::ERR_UNKNOWN_URL_SCHEME", -302}},
    {"UnsupportedProtocol", "", access_denied},
    {"CouldntReadFile", "", {"net::ERR_FILE_NOT_FOUND", -6}},
    {"UrlBlocked", "", blocked_by_client},
    {"AddressBlocked", "", blocked_by_client},
    {"RobotsBlocked", "", blocked_by_client},
    {"Blocked", "reserved for another protocol", {"net::ERR_UNSAFE_PORT", -312}},
    {"Blocked", "forbids framing", blocked_by_response},
    {"BlockedByCsp", "", {"net::ERR_BLOCKED_BY_CSP", -30}},
    {"NetworkError", "not in the cache", {"net::ERR_CACHE_MISS", -400}},
});

}  // namespace

NetError net_error_of(const Error& error) {
  if (error.kind == failed_by_client)
    for (const NetError& each : by_reason)
      if (each.reason == error.message) return each;
  for (const auto& [kind, detail, translated] : translations)
    if (kind == error.kind.name && error.message.contains(detail)) return translated;
  return failed;
}

std::optional<Error> failure_for_reason(std::string_view reason) {
  if (reason == aborted.reason) return Error{ErrorKind{"Aborted"}, "a client aborted the request"};
  if (!std::ranges::contains(by_reason, reason, &NetError::reason)) return std::nullopt;
  return Error{failed_by_client, std::string(reason)};
}

}  // namespace skiff
