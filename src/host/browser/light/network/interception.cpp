#include "host/browser/light/network/interception.h"

#include "base/net_error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "host/net/challenge.h"

namespace skiff::browser {
namespace {

constexpr size_t max_remembered_redirects = 1000;

Json describe_outcome(const Result<net::Response>& outcome) {
  if (!outcome) return {{"responseErrorReason", net_error_of(outcome.error()).reason}};
  Json headers = Json::array();
  for (const auto& [name, value] : outcome->headers)
    headers.push({{"name", name}, {"value", is_valid_utf8(value) ? value : from_latin1(value)}});
  return {{"responseStatusCode", outcome->status},
          {"responseStatusText", from_latin1(outcome->status_text)},
          {"responseHeaders", std::move(headers)}};
}

}  // namespace

bool Interception::matches(const Exchange& exchange, Stage stage) const {
  return std::ranges::any_of(patterns_,
                             [&](const RequestPattern& pattern) { return pattern.matches(exchange, stage); });
}

void Interception::disable() {
  is_enabled_ = handles_challenges_ = false;
  patterns_.clear();
  for (const auto& [id, each] : std::exchange(jobs_, {})) {
    const std::shared_ptr<Job> job = each.lock();
    if (!job) continue;
    job->wants_response = false;
    if (job->is_body_taken)
      job->outcome = fail(net::cause::other, "a client took the body and gave none back");
    resume(*job);
  }
}

void Interception::resume(Job& job) {
  job.stage.reset();
  job.resumed.resolve();
}

Json Interception::describe(const Job& job) const {
  const net::PageRequest& sent = job.exchange.sent;
  net::Headers headers = sent.request.headers;
  if (!net::find_header(headers, "User-Agent"))
    headers.emplace_back("User-Agent", network_.options().user_agent);
  if (std::string cookies = sent.cookie_header(); !cookies.empty())
    net::set_header(headers, {"Cookie", std::move(cookies)});
  // As in Chromium these belong to a later step, which adds them again.
  std::erase_if(headers, [](const net::Header& header) { return header.name.starts_with("Sec-Fetch-"); });
  Json request{{"url", sent.request.url.href()},
               {"method", sent.request.method},
               {"headers", headers_to_object(headers)},
               {"initialPriority", job.exchange.resource_type == "Document" ? "VeryHigh" : "High"},
               {"referrerPolicy", job.exchange.referrer_policy}};
  if (const std::string& body = sent.request.body; !body.empty()) {
    request.set("hasPostData", true).set("postData", body);
    request.set("postDataEntries", Json::array().push({{"bytes", base64_encode(body)}}));
  }
  return {{"requestId", job.id},
          {"request", std::move(request)},
          {"frameId", job.exchange.frame_id},
          {"resourceType", intercepted_type(job.exchange.resource_type)}};
}

Task<> Interception::pause(Job& job, Stage stage, Json details) {
  Json event = describe(job);
  for (const auto& [name, value] : details.members()) event.set(name, value);
  if (stage != Stage::Challenge) event.set("networkId", job.exchange.request_id);
  if (stage == Stage::Request && !job.redirected_from.empty())
    event.set("redirectedRequestId", job.redirected_from);
  job.stage = stage;
  job.resumed = {};
  client_.emit(stage == Stage::Challenge ? "Fetch.authRequired" : "Fetch.requestPaused", event);
  co_await job.resumed;
}

Task<Result<net::Response>> Interception::send_answering_challenges(Job& job, const Send& send) {
  for (Exchange attempt = job.exchange;;) {
    net::Response response = CO_TRY(send(attempt));
    const net::Request& request = job.exchange.sent.request;
    const std::optional<net::Challenge> challenge = net::challenge_in(response);
    // The engine first tries the password in a URL.
    const bool has_own_answer =
        request.url.has_credentials() && !net::find_header(request.headers, "Authorization");
    if (!challenge || !handles_challenges_ || !jobs_.contains(job.id) || has_own_answer ||
        !job.exchange.sent.uses_cookies)
      co_return response;
    Json details;
    details.set("authChallenge", {{"source", "Server"},
                                  {"origin", request.url.origin().serialize()},
                                  {"scheme", challenge->is_digest ? "digest" : "basic"},
                                  {"realm", from_latin1(challenge->realm)}});
    co_await pause(job, Stage::Challenge, std::move(details));
    if (job.outcome) co_return *std::exchange(job.outcome, std::nullopt);
    if (!job.credentials) co_return response;
    job.credentials->is_digest = challenge->is_digest;
    attempt.sent.request.credentials = std::exchange(job.credentials, std::nullopt);
  }
}

Task<Result<net::Response>> Interception::run(Exchange exchange, Send send) {
  static int64_t last_job = 0;
  const auto job = std::make_shared<Job>(concat("interception-job-", ++last_job, ".0"), std::move(exchange));
  std::erase_if(jobs_, [](const auto& entry) { return entry.second.expired(); });
  jobs_.emplace(job->id, job);
  if (const auto earlier = redirects_.extract(job->exchange.request_id))
    job->redirected_from = earlier.mapped();
  job->wants_response = matches(job->exchange, Stage::Response);

  if (matches(job->exchange, Stage::Request)) co_await pause(*job, Stage::Request, {});
  if (!job->outcome) {
    job->outcome = co_await send_answering_challenges(*job, send);
    if (job->wants_response) co_await pause(*job, Stage::Response, describe_outcome(*job->outcome));
  }
  // A client may have let it go while it was still reading the body.
  const io::Semaphore::Permit turn = co_await job->reading_body.acquire();
  jobs_.erase(job->id);
  Result<net::Response> outcome = std::move(job->outcome).value_or(net::Response());
  // Not every redirect is followed.
  if (redirects_.size() == max_remembered_redirects) redirects_.clear();
  if (outcome && net::is_redirect(*outcome)) redirects_[job->exchange.request_id] = job->id;
  co_return outcome;
}

}  // namespace skiff::browser
