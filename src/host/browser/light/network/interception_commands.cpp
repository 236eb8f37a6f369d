// What a client does with paused requests.
#include "base/net_error.h"
#include "base/strings.h"
#include "host/browser/light/network/interception.h"

namespace skiff::browser {
namespace {

// As base64 it must fit in one message.
constexpr size_t max_whole_body_bytes = 256U << 20U;

Result<std::string> decode_parameter(const Json& params, std::string_view name) {
  if (auto bytes = base64_decode(params[name].string())) return std::move(*bytes);
  return fail(cdp::bad_params, concat("Invalid parameters: Failed to deserialize params.", name,
                                      " - BINDINGS: invalid base64 string"));
}

Result<void> add_header(net::Headers& headers, std::string_view name, std::string_view value) {
  if (net::is_valid(headers.emplace_back(std::string(name), std::string(value)))) return {};
  return fail(cdp::bad_params, concat("Invalid header: ", name));
}

Result<net::Headers> read_headers(const Json& entries) {
  net::Headers headers;
  for (const Json& entry : entries.items())
    TRY(add_header(headers, entry["name"].string(), entry["value"].string()));
  return headers;
}

Result<net::Headers> read_response_headers(const Json& params) {
  if (!params.contains("binaryResponseHeaders")) return read_headers(params["responseHeaders"]);
  if (params.contains("responseHeaders"))
    return fail(cdp::bad_params, "Only one of responseHeaders or binaryHeaders may be present");
  net::Headers headers;
  const std::string lines = TRY(decode_parameter(params, "binaryResponseHeaders"));
  for (const std::string_view line : split(lines, '\0'))
    if (const size_t colon = line.find(':'); colon != std::string_view::npos)
      TRY(add_header(headers, line.substr(0, colon), trim(line.substr(colon + 1))));
  return headers;
}

// The page is to get `headers` in place of its own, less those that the browser stands for.
Result<net::Headers> replace_headers(const net::PageRequest& sent, net::Headers headers) {
  for (const auto& [name, value] : headers)
    if (is_one_of(to_ascii_lower(name),
                  {"host", "content-length", "transfer-encoding", "upgrade", "te", "trailer", "keep-alive"}))
      return fail(cdp::bad_params, concat("Unsafe header: ", name));
  // Clients hand back the cookies that they were shown, which must not follow the request to another URL.
  if (net::find_header(headers, "Cookie") == sent.cookie_header()) net::remove_header(headers, "Cookie");
  for (const net::Header& header : sent.request.headers) {
    const bool is_browsers =
        header.name.starts_with("Sec-Fetch-") || is_one_of(header.name, {"Referer", "User-Agent"});
    if (is_browsers && !net::find_header(headers, header.name)) headers.push_back(header);
  }
  return headers;
}

bool has_response_headers(const Json& params) {
  return params.contains("responseHeaders") || params.contains("binaryResponseHeaders");
}

}  // namespace

std::optional<Result<Json>> Interception::handle(std::string_view method, const Json& params) {
  using Handler = Result<Json> (Interception::*)(const Json&);
  static constexpr auto handlers = std::to_array<std::pair<std::string_view, Handler>>({
      {"Fetch.enable", &Interception::enable},
      {"Fetch.continueRequest", &Interception::continue_request},
      {"Fetch.continueResponse", &Interception::continue_response},
      {"Fetch.continueWithAuth", &Interception::continue_with_auth},
      {"Fetch.failRequest", &Interception::fail_request},
      {"Fetch.fulfillRequest", &Interception::fulfill_request},
      {"Fetch.takeResponseBodyAsStream", &Interception::take_response_body},
  });
  for (const auto& [name, handler] : handlers)
    if (name == method) return (this->*handler)(params);
  if (method != "Fetch.disable") return std::nullopt;
  disable();
  return Json();
}

Result<Json> Interception::enable(const Json& params) {
  std::vector<RequestPattern> patterns(params.contains("patterns") ? 0 : 1);
  for (const Json& pattern : params["patterns"].items())
    patterns.push_back(TRY(RequestPattern::from_json(pattern)));
  if (patterns.empty() && params["handleAuthRequests"].boolean())
    return fail(cdp::bad_params, "Can't specify empty patterns with handleAuth set");
  patterns_ = std::move(patterns);
  handles_challenges_ = params["handleAuthRequests"].boolean();
  is_enabled_ = true;
  return {};
}

Result<std::shared_ptr<Interception::Job>> Interception::job_of(const Json& params) const {
  if (!is_enabled_) return fail("Fetch domain is not enabled");
  const auto found = jobs_.find(params["requestId"].string());
  if (found == jobs_.end() || found->second.expired())
    return fail(cdp::bad_params, "Invalid InterceptionId.");
  return found->second.lock();
}

Result<std::shared_ptr<Interception::Job>> Interception::paused_job_of(const Json& params) const {
  std::shared_ptr<Job> job = TRY(job_of(params));
  if (!job->stage) return fail("Invalid state for continueInterceptedRequest");
  return job;
}

Result<std::shared_ptr<Interception::Job>> Interception::job_with_body(const Json& params) const {
  std::shared_ptr<Job> job = TRY(job_of(params));
  if (!job->wants_response)
    return fail("Can only get response body on HeadersReceived pattern matched requests.");
  if (job->stage != Stage::Response || job->is_body_taken || !job->outcome || !*job->outcome ||
      net::is_redirect(**job->outcome))
    return fail("Can only get response body on requests captured after headers received.");
  return job;
}

Result<Json> Interception::continue_request(const Json& params) {
  const std::shared_ptr<Job> job = TRY(paused_job_of(params));
  if (job->stage == Stage::Challenge) return fail(cdp::bad_params, "authChallengeResponse required.");
  if (job->is_body_taken)
    return fail(cdp::bad_params, "Unable to continue request as is after body is taken");
  net::Request request = job->exchange.sent.request;
  if (params.contains("headers"))
    request.headers = TRY(replace_headers(job->exchange.sent, TRY(read_headers(params["headers"]))));
  if (params.contains("postData")) request.body = TRY(decode_parameter(params, "postData"));
  if (params.contains("method")) request.method = params["method"].string();
  if (params.contains("url")) {
    const std::optional<url::Url> url = url::Url::parse(params["url"].string());
    if (!url || !url->is_http()) return fail(cdp::bad_params, "The url must be a valid http or https URL");
    request.url = *url;
  }
  if (job->stage == Stage::Request) {
    job->exchange.sent.request = std::move(request);
    job->wants_response = params["interceptResponse"].boolean(job->wants_response);
  }
  resume(*job);
  return {};
}

Result<Json> Interception::continue_response(const Json& params) {
  if (params.contains("responseCode") && has_response_headers(params)) return fulfill_request(params);
  if (params.contains("responseCode") || params.contains("responsePhrase") || has_response_headers(params))
    return fail("Cannot override only status or headers, both should be provided");
  return continue_request({{"requestId", params["requestId"]}});
}

Result<Json> Interception::continue_with_auth(const Json& params) {
  const Json& answer = params["authChallengeResponse"];
  if (!is_one_of(answer["response"].string(), {"Default", "CancelAuth", "ProvideCredentials"}))
    return fail(cdp::bad_params, "Unrecognized authChallengeResponse");
  const std::shared_ptr<Job> job = TRY(paused_job_of(params));
  if (job->stage != Stage::Challenge) return fail(cdp::bad_params, "authChallengeResponse not expected.");
  if (answer["response"].string() == "ProvideCredentials")
    job->credentials = {answer["username"].string(), answer["password"].string()};
  resume(*job);
  return {};
}

Result<Json> Interception::fail_request(const Json& params) {
  const std::optional<Error> error = failure_for_reason(params["errorReason"].string());
  if (!error) return fail(cdp::bad_params, "Unknown errorReason");
  const std::shared_ptr<Job> job = TRY(paused_job_of(params));
  job->outcome = std::unexpected(*error);
  job->wants_response = false;
  resume(*job);
  return {};
}

Result<Json> Interception::fulfill_request(const Json& params) {
  const auto status = static_cast<int>(params["responseCode"].integer());
  net::Response response{
      .status = status, .status_text = params["responsePhrase"].string(), .protocol = "http/1.1"};
  if (!params.contains("responsePhrase")) response.status_text = net::reason_phrase(status);
  if (response.status_text.empty() || status < 100 || status > 999)
    return fail(cdp::bad_params, "Invalid http status code or phrase");
  response.headers = TRY(read_response_headers(params));
  response.body = net::body_from(TRY(decode_parameter(params, "body")));
  const std::shared_ptr<Job> job = TRY(paused_job_of(params));
  if (job->outcome && *job->outcome) {
    net::Response& real = **job->outcome;
    response.has_wire_details = real.has_wire_details;
    if (!params.contains("body") && real.body) response.body = std::move(real.body);
  }
  job->exchange.sent.take_cookies(response);
  job->outcome = std::move(response);
  job->wants_response = job->is_body_taken = false;
  resume(*job);
  return {};
}

Task<Result<Json>> Interception::get_response_body(Json params) {
  const std::shared_ptr<Job> job = CO_UNWRAP(job_with_body(params));
  const io::Semaphore::Permit turn = co_await job->reading_body.acquire();
  if (!job->outcome || !*job->outcome || !(*job->outcome)->body)
    co_return fail("The response has no body any more");
  const std::unique_ptr<net::Body> body = std::move((*job->outcome)->body);
  const Result<std::string> bytes = co_await net::read_all(*body, max_whole_body_bytes);
  // Unless the client has meanwhile given another answer, the page still gets this one.
  if (*job->outcome && !(*job->outcome)->body) {
    if (bytes)
      (*job->outcome)->body = net::body_from(*bytes);
    else
      job->outcome = std::unexpected(bytes.error());
  }
  co_return Json{{"body", base64_encode(CO_UNWRAP(bytes))}, {"base64Encoded", true}};
}

Result<Json> Interception::take_response_body(const Json& params) {
  const std::shared_ptr<Job> job = TRY(job_with_body(params));
  if (!job->outcome || !(*job->outcome)->body) return fail("The body is being read by getResponseBody");
  job->is_body_taken = true;
  return Json{{"stream", streams_.open(**job->outcome)}};
}

}  // namespace skiff::browser
