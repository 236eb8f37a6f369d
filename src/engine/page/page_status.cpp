#include "engine/page/page_status.h"

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::page {
namespace {

constexpr size_t kept_script_errors = 10;
constexpr size_t script_error_bytes = 500;

// Each vendor marks a challenge page with a header.
std::string challenge_in(const web::HeaderList& headers) {
  if (headers.get("cf-mitigated") == "challenge") return "cloudflare";
  if (headers.get("x-vercel-mitigated") == "challenge") return "vercel";
  return is_one_of(headers.get("x-amzn-waf-action").value_or(""), {"challenge", "captcha"}) ? "aws_waf" : "";
}

std::string kind_of(const web::FetchRequest& request) {
  if (request.initiator_type == "xmlhttprequest") return "xhr";
  return request.destination.empty() ? request.initiator_type : request.destination;
}

Json counts(const std::map<std::string, int>& counted, std::initializer_list<const char*> kinds) {
  Json json;
  for (const char* kind : kinds) json.set(kind, counted.contains(kind) ? counted.at(kind) : 0);
  return json;
}

}  // namespace

std::string describe_failure(const Error& error) {
  return error.kind.name.empty() ? error.message : concat(error.kind.name, ": ", error.message);
}

void PageStatus::note_script_error(std::string text) {
  ++script_error_count;
  if (script_errors.size() < kept_script_errors)
    script_errors.emplace_back(truncate_utf8(text, script_error_bytes));
}

void PageStatus::note_response(const web::FetchRequest& request, const web::ResponseHead& head) {
  if (request.destination == "document") return;
  if (head.status == 403 || head.status == 429) ++blocked[kind_of(request)];
  if (head.status >= 400) note_failure(request);
  if (resource_challenge.empty()) resource_challenge = challenge_in(head.headers);
}

void PageStatus::note_failure(const web::FetchRequest& request) { ++failed[kind_of(request)]; }

Json PageStatus::to_json() const {
  Json json = Json::object();
  if (response) {
    json.set("httpStatus", response->status).set("headers", response->headers.to_json());
    if (std::string challenge = challenge_in(response->headers); !challenge.empty())
      json.set("botChallenge", std::move(challenge));
  }
  if (navigation_error) json.set("navigateError", describe_failure(*navigation_error));
  if (document_error) json.set("documentError", describe_failure(*document_error));
  if (!resource_challenge.empty()) json.set("resourceChallenge", resource_challenge);
  return json.set("jsErrors", script_error_count)
      .set("jsErrorMessages", Json::Array(script_errors.begin(), script_errors.end()))
      .set("missingGlobals", Json::Array(missing_globals.begin(), missing_globals.end()))
      .set("unsupported", counts(unsupported, {"webgl", "canvas2d"}))
      .set("skipped", counts(skipped, {"iframe", "worker", "image", "stylesheet", "beacon"}))
      .set("failed", counts(failed, {"script", "fetch", "xhr"}))
      .set("blocked", counts(blocked, {"script", "fetch", "xhr"}));
}

}  // namespace skiff::page
