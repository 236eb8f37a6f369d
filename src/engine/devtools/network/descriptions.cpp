#include "engine/devtools/network/descriptions.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/domain.h"
#include "engine/runtime/clock.h"
#include "engine/web/fetch/request_labels.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigator.h"
#include "url/encoding.h"

namespace skiff::devtools {
namespace {

Json to_object(const web::HeaderList& headers) {
  Json object = Json::object();
  for (const auto& [name, text] : headers) {
    const std::string bytes = to_latin1(text);
    const std::string& value = is_valid_utf8(bytes) ? bytes : text;
    object.set(name, object.contains(name) ? concat(object[name].string(), '\n', value) : value);
  }
  return object;
}

// As Chromium shows them before the network has them: the rest comes with requestWillBeSentExtraInfo.
web::HeaderList early_headers(const web::FetchInfo& fetch, const Json& extra_headers) {
  const bool is_preflight = fetch.preflight_for() != 0;
  web::HeaderList headers;
  for (const auto& [name, value] : fetch.sent_headers())
    if (is_preflight || fetch.request().headers.contains(name) ||
        (name != "Accept" && !name.starts_with("Sec-Fetch-")))
      headers.append(name, value);
  if (!is_preflight && fetch.request().destination.empty()) headers.remove("Origin");
  headers.set("User-Agent", from_latin1(web::Navigator::user_agent()));
  if (!is_preflight)
    for (const auto& [name, value] : extra_headers.members()) headers.set(name, from_latin1(value.string()));
  return headers;
}

std::string_view priority_of(const web::FetchRequest& request) {
  if (is_one_of(request.destination, {"document", "iframe", "style", "font"})) return "VeryHigh";
  return request.destination == "image" ? "Low" : "High";
}

Json describe_timing(double started) {
  Json timing{{"requestTime", started}};
  // The host does not report the steps between.
  for (const char* step :
       {"proxyStart", "proxyEnd", "dnsStart", "dnsEnd", "connectStart", "connectEnd", "sslStart", "sslEnd",
        "workerStart", "workerReady", "workerFetchStart", "workerRespondWithSettled"})
    timing.set(step, -1);
  for (const char* step : {"sendStart", "sendEnd", "pushStart", "pushEnd"}) timing.set(step, 0);
  const double waited_ms = 1000 * (timestamp() - started);
  return timing.set("receiveHeadersStart", waited_ms).set("receiveHeadersEnd", waited_ms);
}

}  // namespace

Json describe_request(const web::FetchInfo& fetch, const Json& extra_headers, size_t max_post_data_bytes) {
  const web::FetchRequest& sent = fetch.request();
  Json request{{"url", sent.url.href_without_fragment()},
               {"method", sent.method},
               {"headers", to_object(early_headers(fetch, extra_headers))},
               {"initialPriority", priority_of(sent)},
               {"referrerPolicy", web::effective_referrer_policy(sent)}};
  if (const auto fragment = sent.url.fragment()) request.set("urlFragment", concat('#', *fragment));
  if (!sent.body || sent.body->empty()) return request;
  request.set("hasPostData", true);
  if (sent.body->size() > max_post_data_bytes) return request;
  return request.set("postData", *sent.body)
      .set("postDataEntries", Json::array().push({{"bytes", base64_encode(*sent.body)}}));
}

Json describe_initiator(const web::FetchInfo& fetch, const web::RequestHome& home) {
  const web::FetchRequest& request = fetch.request();
  if (fetch.preflight_for() != 0)
    return {{"type", "preflight"},
            {"url", request.url.href_without_fragment()},
            {"requestId", web::request_id(home, fetch.preflight_for())}};
  const v8::HandleScope handles(js::isolate());
  if (request.destination.empty() || v8::StackTrace::CurrentStackTrace(js::isolate(), 1)->GetFrameCount() > 0)
    return {{"type", "script"}};
  if (!fetch.client()) return {{"type", request.destination == "iframe" ? "parser" : "other"}};
  return {{"type", "parser"}, {"url", fetch.client()->url().href()}};
}

Json describe_response(const web::ResponseHead& head, double started) {
  const std::optional<url::MimeType> type = head.mime_type();
  const bool is_secure = head.url.origin().is_potentially_trustworthy();
  Json response{{"url", head.url.href_without_fragment()},
                {"status", head.status},
                {"statusText", head.status_text},
                {"headers", to_object(head.headers)},
                {"mimeType", type ? type->essence() : ""},
                {"charset", type ? type->parameter("charset").value_or("") : ""},
                {"connectionReused", false},
                {"connectionId", 0},
                {"fromDiskCache", head.is_from_cache},
                {"fromServiceWorker", false},
                {"fromPrefetchCache", false},
                {"encodedDataLength", 0},
                {"protocol", head.url.is_http() ? std::string_view(head.protocol) : head.url.scheme()},
                {"securityState", head.url.is_local() ? "unknown"
                                  : is_secure         ? "secure"
                                                      : "insecure"}};
  if (!head.url.is_http()) return response;
  return response.set("remoteIPAddress", head.remote_address)
      .set("remotePort", head.remote_port)
      .set("responseTime", runtime::page_wall_time_ms())
      .set("timing", describe_timing(started));
}

Json describe_body(std::string_view bytes, const std::optional<url::MimeType>& type, bool must_be_text) {
  const bool is_text =
      must_be_text ||
      (type && (type->type() == "text" || type->is_json() || type->is_xml() || type->is_javascript()));
  const std::optional<url::Encoding> encoding = type ? type->encoding() : std::nullopt;
  if (is_text && encoding && *encoding != url::Encoding::utf8())
    return {{"body", url::decode(bytes, *encoding)}, {"base64Encoded", false}};
  if (is_text && is_valid_utf8(bytes)) return {{"body", bytes}, {"base64Encoded", false}};
  return {{"body", base64_encode(bytes)}, {"base64Encoded", true}};
}

Json describe_cors_failure(const Error& error) {
  struct Cause {
    // The words of the message that come before the failed parameter, if there is one.
    std::string_view words;
    std::string_view name;
    bool has_parameter = false;
    bool has_preflight_form = false;
  };
  static constexpr auto causes = std::to_array<Cause>({
      {"has no Access-Control-Allow-Origin", "MissingAllowOriginHeader", false, true},
      {"Access-Control-Allow-Origin is *, but", "WildcardOriginNotAllowed", false, true},
      {"Access-Control-Allow-Origin is ", "AllowOriginMismatch", true, true},
      {"Access-Control-Allow-Credentials is not", "InvalidAllowCredentials", false, true},
      {"the preflight's status", "PreflightInvalidStatus"},
      {"Access-Control-Allow-Methods lacks ", "MethodDisallowedByPreflightResponse", true},
      {"Access-Control-Allow-Headers lacks ", "HeaderDisallowedByPreflightResponse", true},
      {" is not of origin ", "DisallowedByMode"},
      {"must follow redirects", "NoCorsRedirectModeNotFollow"},
      {"a user name or a password", "RedirectContainsCredentials"},
  });
  for (const Cause& cause : causes) {
    const size_t at = error.message.find(cause.words);
    if (at == std::string::npos) continue;
    const bool in_preflight = cause.has_preflight_form && error.message.starts_with("in its preflight");
    return {{"corsError", concat(in_preflight ? "Preflight" : "", cause.name)},
            {"failedParameter", cause.has_parameter ? error.message.substr(at + cause.words.size()) : ""}};
  }
  return {{"corsError", "InvalidResponse"}, {"failedParameter", ""}};
}

}  // namespace skiff::devtools
