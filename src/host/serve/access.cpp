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
  return query_parameter(request, "token").value_or("");
}

std::optional<url::Url> named_server(const HttpRequest& request) {
  return url::Url::parse(concat("http://", net::find_header(request.headers, "Host").value_or("")));
}

bool cannot_be_rebound(std::string_view name) { return net::parse_ip_address(name) || name == "localhost"; }

HttpResponse wrong_host() { return {403, {}, "the Host header does not name this server\n"}; }

std::optional<HttpResponse> token_refusal(const HttpRequest& request, const std::string& token) {
  const std::string given = presented_token(request);
  if (token.empty() ||
      (given.size() == token.size() && CRYPTO_memcmp(given.data(), token.data(), token.size()) == 0))
    return std::nullopt;
  return HttpResponse{401, {{"WWW-Authenticate", "Bearer"}}, "a valid bearer token is required\n"};
}

}  // namespace

std::optional<std::string> query_parameter(const HttpRequest& request, std::string_view name) {
  if (const size_t query = request.target.find('?'); query != std::string::npos)
    for (const auto& [key, value] :
         url::parse_form_urlencoded(std::string_view(request.target).substr(query + 1)))
      if (key == name) return value;
  return std::nullopt;
}

Result<void> Access::validate() const {
  if (token.empty() && !net::is_loopback_host(host))
    return fail(concat("listening on ", host, " needs --token or SKIFF_TOKEN"));
  return {};
}

std::optional<HttpResponse> Access::refusal(const HttpRequest& request) const {
  const auto named = named_server(request);
  const std::string_view name = named ? named->hostname() : "";
  // Beyond loopback the server goes by names that it cannot know, and the token is what guards it.
  const bool is_ours = cannot_be_rebound(name) || name == host || !net::is_loopback_host(host);
  if (!named || !is_ours) return wrong_host();

  const auto origin = net::find_header(request.headers, "Origin");
  if (origin && *origin != named->origin().serialize())
    return HttpResponse{403, {}, "requests from web pages are refused\n"};
  return token_refusal(request, token);
}

std::optional<HttpResponse> Access::driver_refusal(const HttpRequest& request) const {
  const auto named = named_server(request);
  if (!named || !(cannot_be_rebound(named->hostname()) ||
                  equals_ignoring_case(named->hostname(), advertised_host.empty() ? host : advertised_host)))
    return wrong_host();
  const auto origin = net::find_header(request.headers, "Origin");
  if (origin && !std::ranges::contains(allowed_origins, *origin))
    return HttpResponse{403, {}, "requests from web pages are refused, unless --allow-origin lists them\n"};
  return token_refusal(request, token);
}

}  // namespace skiff::serve
