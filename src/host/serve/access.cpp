#include "host/serve/access.h"

#include <openssl/crypto.h>

#include "base/strings.h"
#include "host/net/address_policy.h"
#include "url/percent_encoding.h"

namespace skiff::serve {
namespace {

std::string presented_token(const HttpRequest& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view authorization = net::find_header(request.headers, "Authorization").value_or("");
  if (starts_with_ignoring_case(authorization, scheme))
    return std::string(trim(authorization.substr(scheme.size())));
  if (const size_t query = request.target.find('?'); query != std::string::npos)
    for (const auto& [name, value] :
         url::parse_form_urlencoded(std::string_view(request.target).substr(query + 1)))
      if (name == "token") return value;
  return {};
}

}  // namespace

Result<void> Access::validate() const {
  if (token.empty() && !net::is_loopback_host(host))
    return fail(concat("listening on ", host, " needs --token or SKIFF_TOKEN"));
  return {};
}

std::optional<HttpResponse> Access::refusal(const HttpRequest& request) const {
  const auto named =
      url::Url::parse(concat("http://", net::find_header(request.headers, "Host").value_or("")));
  const std::string_view name = named ? named->hostname() : "";
  // Beyond loopback the server goes by names that it cannot know, and the token is what guards it.
  const bool is_ours =
      net::parse_ip_address(name) || name == "localhost" || name == host || !net::is_loopback_host(host);
  if (!named || !is_ours) return HttpResponse{403, {}, "the Host header does not name this server\n"};

  const auto origin = net::find_header(request.headers, "Origin");
  if (origin && *origin != named->origin().serialize())
    return HttpResponse{403, {}, "requests from web pages are refused\n"};

  const std::string given = presented_token(request);
  if (token.empty() ||
      (given.size() == token.size() && CRYPTO_memcmp(given.data(), token.data(), token.size()) == 0))
    return std::nullopt;
  return HttpResponse{401, {{"WWW-Authenticate", "Bearer"}}, "a valid bearer token is required\n"};
}

}  // namespace skiff::serve
