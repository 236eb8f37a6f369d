#include "engine/web/fetch/request_chain.h"

#include <charconv>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/fetch/cors.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/fetch/http_rules.h"
#include "engine/web/fetch/referrer_policy.h"
#include "url/data_url.h"
#include "url/percent_encoding.h"

namespace skiff::web {
namespace {

constexpr int max_redirects = 20;

std::string_view default_accept(const FetchRequest& request) {
  if (request.mode == RequestMode::Navigate)
    return "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
  if (request.destination == "style") return "text/css,*/*;q=0.1";
  if (request.destination == "image") return "image/webp,image/png,image/svg+xml,image/*,*/*;q=0.8";
  return request.destination == "json" ? "application/json,*/*;q=0.5" : "*/*";
}

// https://w3c.github.io/webappsec-mixed-content/#should-block-fetch
bool is_mixed_content(const FetchRequest& request) {
  return request.origin && request.origin->scheme() == "https" && request.destination != "document" &&
         request.url.is_http() && !request.url.origin().is_potentially_trustworthy();
}

WholeResponse response_with(std::string_view type, std::string body) {
  WholeResponse response{{.status_text = "OK"}, std::move(body)};
  response.head.headers.append("Content-Type", type);
  return response;
}

std::optional<size_t> parse_offset(std::string_view text) {
  size_t offset = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), offset);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(offset) : std::nullopt;
}

// https://fetch.spec.whatwg.org/#simple-range-header-value
Result<void> keep_range(WholeResponse& response, std::string_view header) {
  const std::vector<std::string_view> sides = split(header, '=');
  const std::vector<std::string_view> ends = split(sides.back(), '-');
  const auto refuse = [header] {
    return fail(FetchError::InvalidUrl, concat("the blob has no range ", header));
  };
  if (sides.size() != 2 || trim(sides[0]) != "bytes" || ends.size() != 2) return refuse();
  const std::optional<size_t> from = parse_offset(trim(ends[0]));
  const std::optional<size_t> to = parse_offset(trim(ends[1]));
  if ((!from && !trim(ends[0]).empty()) || (!to && !trim(ends[1]).empty())) return refuse();

  const size_t size = response.body.size();
  const size_t first = from.value_or(size - std::min(size, to.value_or(0)));
  const size_t last = std::min(size - 1, from ? to.value_or(size) : size);
  if (first >= size || first > last) return refuse();
  response.body = response.body.substr(first, last - first + 1);
  response.head.status = 206;
  response.head.status_text = "Partial Content";
  response.head.headers.append("Content-Range", concat("bytes ", first, '-', last, '/', size));
  return {};
}

Result<WholeResponse> blob_response(const FetchRequest& request) {
  const std::optional<BlobUrlEntry> blob = request.blob ? request.blob : resolve_blob_url(request.url);
  if (!blob || request.method != "GET" ||
      (request.origin && request.mode != RequestMode::Navigate && blob->origin != *request.origin))
    return fail(FetchError::InvalidUrl, concat("no blob can be fetched from ", request.url.href()));
  WholeResponse response = response_with(blob->type, *blob->bytes);
  if (const auto range = request.headers.get("Range")) TRY(keep_range(response, *range));
  response.head.headers.append("Content-Length", concat(response.body.size()));
  return response;
}

// https://fetch.spec.whatwg.org/#concept-response-location-url
Result<url::Url> location_of(const ResponseHead& response) {
  std::set<std::string> values;
  for (const auto& [name, value] : response.headers)
    if (equals_ignoring_case(name, "Location")) values.insert(value);
  // The header's own bytes are what the server will expect back.
  std::string text;
  url::append_percent_encoded(text, to_latin1(*values.begin()), url::EncodeSet::C0Control);
  std::optional<url::Url> location = url::Url::parse(text, &response.url);
  if (!location || !location->is_http() || values.size() > 1)
    return fail(FetchError::InvalidRedirect, concat(response.url.href(), " redirects to ",
                                                    join(values, " and "), ", which is not one HTTP URL"));
  if (!location->fragment()) location->set_fragment(response.url.fragment());
  return std::move(*location);
}

}  // namespace

std::string RequestChain::origin() const {
  return request_.origin && !has_tainted_origin_ ? request_.origin->serialize() : "null";
}

bool RequestChain::is_same_origin() const { return request_.origin == request_.url.origin(); }

void RequestChain::upgrade_to_https() {
  if (request_.url.scheme() == "http" && !request_.url.origin().is_potentially_trustworthy())
    request_.url.set_protocol("https");
}

Result<void> RequestChain::begin_hop() {
  request_.referrer =
      referrer_for(request_.referrer.value_or(url::Url()), request_.url, request_.referrer_policy);
  TRY(update_tainting());
  build_headers();
  // The user may name any port; a page or a redirect may not.
  if ((request_.origin || redirect_count_ > 0) && has_bad_port(request_.url))
    return fail(FetchError::Blocked,
                concat("port ", request_.url.port(), " is reserved for another protocol"));
  if (is_mixed_content(request_))
    return fail(FetchError::Blocked,
                concat("a page loaded over HTTPS may not request ", request_.url.href()));
  return {};
}

Result<void> RequestChain::update_tainting() {
  if (request_.mode == RequestMode::Navigate || request_.url.scheme() == "data" ||
      request_.url.scheme() == "blob" || (tainting_ == ResponseType::Basic && is_same_origin()))
    return {};
  if (request_.mode == RequestMode::SameOrigin)
    return fail(FetchError::Cors, concat(request_.url.href(), " is not of origin ", origin()));
  if (request_.mode == RequestMode::NoCors && request_.redirect != RedirectMode::Follow)
    return fail(FetchError::Cors, "a no-cors request to another origin must follow redirects");
  tainting_ = request_.mode == RequestMode::NoCors ? ResponseType::Opaque : ResponseType::Cors;
  return {};
}

// Adds what both a request and its preflight carry.
HeaderList RequestChain::headers_for(HeaderList headers) const {
  headers.set_if_absent("Accept", default_accept(request_));
  if (request_.referrer && request_.referrer->is_http()) headers.set("Referer", request_.referrer->href());
  if (tainting_ == ResponseType::Cors) {
    headers.set("Origin", origin());
  } else if (request_.method != "GET" && request_.method != "HEAD" && request_.origin) {
    const bool is_hidden = request_.mode != RequestMode::Cors &&
                           hides_origin(*request_.origin, request_.url, request_.referrer_policy);
    headers.set("Origin", is_hidden ? "null" : origin());
  }
  if (request_.url.origin().is_potentially_trustworthy()) {
    headers.set("Sec-Fetch-Mode", request_mode_names[std::to_underlying(request_.mode)]);
    headers.set("Sec-Fetch-Dest", request_.destination.empty() ? "empty" : request_.destination);
  }
  return headers;
}

void RequestChain::build_headers() {
  sent_headers_ = headers_for(request_.headers);
  for (const auto& [name, value] : request_.own_headers) sent_headers_.set(name, value);
  if (request_.mode == RequestMode::Navigate) sent_headers_.set("Upgrade-Insecure-Requests", "1");
  if (request_.cache == "no-cache") sent_headers_.set_if_absent("Cache-Control", "max-age=0");
  if (request_.cache == "no-store" || request_.cache == "reload") {
    sent_headers_.set_if_absent("Pragma", "no-cache");
    sent_headers_.set_if_absent("Cache-Control", "no-cache");
  }
}

// https://fetch.spec.whatwg.org/#scheme-fetch
Result<WholeResponse> RequestChain::local_response() {
  const url::Url& url = request_.url;
  WholeResponse response;
  if (url.scheme() == "data") {
    std::optional<url::DataUrl> data = url::DataUrl::parse(url);
    if (!data) return fail(FetchError::InvalidUrl, "the data: URL is malformed");
    response = response_with(data->mime_type.serialize(), std::move(data->body));
  } else if (url.scheme() == "blob") {
    response = TRY(blob_response(request_));
  } else if (url.is_about_blank() && tainting_ != ResponseType::Cors) {
    response = response_with("text/html;charset=utf-8", "");
  } else {
    return fail(FetchError::UnsupportedScheme,
                concat("a URL of scheme \"", url.scheme(), "\" cannot be fetched"));
  }
  if (request_.method == "HEAD") response.body.clear();
  complete(response.head);
  return response;
}

bool RequestChain::needs_preflight() const {
  return tainting_ == ResponseType::Cors && web::needs_preflight(request_);
}

HeaderList RequestChain::preflight_headers() const {
  HeaderList headers;
  headers.append("Access-Control-Request-Method", request_.method);
  const std::vector<std::string> names = cors_unsafe_header_names(request_.headers);
  if (!names.empty()) headers.append("Access-Control-Request-Headers", join(names, ","));
  return headers_for(std::move(headers));
}

Json RequestChain::preflight_params() const { return params_with("OPTIONS", preflight_headers(), false); }

Json RequestChain::hop_params() const {
  const bool credentials =
      request_.credentials == CredentialsMode::Include ||
      (request_.credentials == CredentialsMode::SameOrigin && tainting_ == ResponseType::Basic);
  return params_with(request_.method, sent_headers_, credentials);
}

Json RequestChain::params_with(std::string_view method, const HeaderList& headers, bool credentials) const {
  const bool is_top_level = request_.destination == "document";
  Json params{{"url", request_.url.href_without_fragment()},
              {"method", method},
              {"headers", headers.to_json()},
              {"credentials", credentials},
              {"siteForCookies", is_top_level ? request_.url.href() : request_.site_for_cookies},
              {"topLevelNavigation", is_top_level},
              {"destination", request_.destination},
              {"cache", request_.cache}};
  if (request_.origin) params.set("initiator", request_.origin->serialize());
  return params;
}

void RequestChain::complete(ResponseHead& response) const {
  response.type = tainting_;
  response.url = request_.url;
  response.redirected = redirect_count_ > 0;
}

// https://fetch.spec.whatwg.org/#http-fetch
Result<bool> RequestChain::receive(ResponseHead& response) {
  complete(response);
  if (tainting_ == ResponseType::Cors) TRY(check_cors(request_, origin(), response));
  if (is_redirect_status(response.status)) {
    if (request_.redirect == RedirectMode::Error)
      return fail(FetchError::InvalidRedirect,
                  concat(request_.url.href(), " redirects, which the request forbids"));
    if (request_.redirect == RedirectMode::Manual) {
      response.type = ResponseType::OpaqueRedirect;
    } else if (response.headers.contains("Location")) {
      TRY(follow_redirect(response));
      return true;
    }
  }
  if (answer_challenge(response)) return true;
  TRY(check_type(response));
  return false;
}

// A user name and password in the URL answer a Basic challenge, once.
bool RequestChain::answer_challenge(const ResponseHead& response) {
  constexpr int unauthorized = 401;
  if (response.status != unauthorized || !request_.url.has_credentials() || tainting_ == ResponseType::Cors ||
      request_.credentials == CredentialsMode::Omit || request_.headers.contains("Authorization") ||
      !starts_with_ignoring_case(response.headers.get("WWW-Authenticate").value_or(""), "Basic"))
    return false;
  const std::string secret =
      url::percent_decode(concat(request_.url.username(), ':', request_.url.password()));
  request_.headers.set("Authorization", "Basic " + base64_encode(secret));
  return true;
}

// https://fetch.spec.whatwg.org/#http-redirect-fetch
Result<void> RequestChain::follow_redirect(const ResponseHead& response) {
  url::Url location = TRY(location_of(response));
  if (redirect_count_++ == max_redirects)
    return fail(FetchError::TooManyRedirects,
                concat("more than ", max_redirects, " redirects, the last to ", location.href()));
  if (request_.mode == RequestMode::Cors && location.has_credentials() &&
      (tainting_ == ResponseType::Cors || request_.origin != location.origin()))
    return fail(FetchError::Cors, "a redirect to another origin holds a user name or a password");

  const bool becomes_get = response.status == 303 ? request_.method != "GET" && request_.method != "HEAD"
                                                  : response.status <= 302 && request_.method == "POST";
  if (becomes_get) {
    request_.method = "GET";
    request_.body.reset();
    for (const char* name : {"Content-Encoding", "Content-Language", "Content-Location", "Content-Type"})
      request_.headers.remove(name);
  }
  if (location.origin() != request_.url.origin()) {
    request_.headers.remove("Authorization");
    has_tainted_origin_ |= !is_same_origin();
  }
  request_.referrer_policy =
      parse_referrer_policy(response.headers.get("Referrer-Policy").value_or(""), request_.referrer_policy);
  request_.url = std::move(location);
  return {};
}

// https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-nosniff?
Result<void> RequestChain::check_type(const ResponseHead& response) const {
  const bool is_script = is_one_of(request_.destination, {"script", "worker", "sharedworker"});
  if ((!is_script && request_.destination != "style") || !response.is_ok()) return {};
  const url::MimeType type = response.headers.mime_type().value_or(url::MimeType("application/octet-stream"));
  const std::vector<std::string> options = response.headers.get_split("X-Content-Type-Options");
  const bool is_strict = !options.empty() && equals_ignoring_case(options.front(), "nosniff");
  const bool is_right = is_script ? type.is_javascript() : type.essence() == "text/css";
  const bool is_never_script = type.is_image() || type.is_audio_or_video() || type.essence() == "text/csv";
  if (is_right || (!is_strict && !(is_script && is_never_script))) return {};
  return fail(FetchError::Blocked,
              concat(request_.url.href(), " is ", type.essence(), ", not a ", request_.destination));
}

}  // namespace skiff::web
