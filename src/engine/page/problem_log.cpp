#include "engine/page/problem_log.h"

#include "base/net_error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/page/frame.h"
#include "engine/runtime/clock.h"
#include "engine/web/csp/violation.h"
#include "engine/web/dom/document.h"

namespace skiff::page {
namespace {

constexpr size_t max_problems = 1000;
constexpr size_t max_text_bytes = 8192;

std::string_view source_of(std::string_view text) {
  if (text.starts_with("WebSocket")) return "network";
  for (const char* words : {"Content Security Policy", "sandboxed", "over HTTPS", "integrity"})
    if (text.contains(words)) return "security";
  return "javascript";
}

}  // namespace

std::string_view blocked_reason(const Error& error) {
  if (error.message.ends_with("Network.setBlockedURLs")) return "inspector";
  if (error.kind == web::csp::blocked_by_policy) return "csp";
  return error.message.starts_with("a page loaded over HTTPS") ? "mixed-content" : "";
}

void ProblemLog::add(Problem problem) {
  problem.wall_time_ms = runtime::page_wall_time_ms();
  problem.url.resize(truncate_utf8(problem.url, max_text_bytes).size());
  for (const auto& [owner, listener] : listeners) listener(problem);
  if (problems_.size() == max_problems) problems_.pop_front();
  problems_.push_back(std::move(problem));
}

void ProblemLog::did_commit(Frame& frame) {
  // The new document's own response came before this.
  if (!frame.parent())
    std::erase_if(problems_, [&frame](const Problem& each) { return each.request_id != frame.loader_id(); });
}

void ProblemLog::add_message(const Frame& frame, std::string_view text) {
  add({source_of(text), std::string(truncate_utf8(text, max_text_bytes)), frame.document().url().href()});
}

void ProblemLog::did_receive_response(const Request& request, const web::ResponseHead& head) {
  if (head.status < 400 || request.fetch.preflight_for() != 0) return;
  add({"network",
       concat("Failed to load resource: the server responded with a status of ", head.status, " (",
              head.status_text, ')'),
       std::string(head.url.href_without_fragment()), request.id});
}

void ProblemLog::did_fail(const Request& request, const Error& error) {
  const web::FetchRequest& asked = request.fetch.request();
  if (error.kind == FetchError::Aborted || request.fetch.preflight_for() != 0 ||
      request.id == request.loader_id || !blocked_reason(error).empty())
    return;
  add({"network", concat("Failed to load resource: ", net_error_of(error).text),
       std::string(asked.url.href_without_fragment()), request.id, error,
       asked.origin ? asked.origin->serialize() : ""});
}

}  // namespace skiff::page
