#include "base/strings.h"
#include "engine/devtools/network/descriptions.h"
#include "engine/devtools/network/domains.h"
#include "engine/page/page.h"
#include "engine/web/dom/document.h"

namespace skiff::devtools {
namespace {

// Reports two kinds of issue: failed CORS checks, and documents in quirks mode.
class AuditsDomain final : public Domain {
 public:
  using Domain::Domain;
  ~AuditsDomain() override { page().problems.listeners.erase(this); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"enable", &AuditsDomain::enable}, {"disable", &AuditsDomain::disable}});
  }

 private:
  Outcome enable(const Command&) {
    if (std::exchange(is_enabled_, true)) return {};
    for (page::Frame* frame : page().frames())
      if (frame->has_reached("DOMContentLoaded")) check_mode(*frame);
    for (const page::Problem& problem : page().problems.all()) check_request(problem);
    page().problems.listeners[this] = [this](const page::Problem& problem) { check_request(problem); };
    return {};
  }

  Outcome disable(const Command&) {
    is_enabled_ = false;
    page().problems.listeners.erase(this);
    return {};
  }

  void did_reach(page::Frame& frame, std::string_view milestone) override {
    if (is_enabled_ && milestone == "DOMContentLoaded") check_mode(frame);
  }

  void check_mode(page::Frame& frame) const {
    web::Document& document = frame.document();
    if (document.quirks_mode() == web::QuirksMode::NoQuirks || !document.url().is_http() ||
        document.content_type() != "text/html")
      return;
    report("QuirksModeIssue", "quirksModeIssueDetails",
           {{"isLimitedQuirksMode", document.quirks_mode() == web::QuirksMode::LimitedQuirks},
            {"documentNodeId", page().node_ids().id_of(document)},
            {"url", document.url().href()},
            {"frameId", frame.id()},
            {"loaderId", frame.loader_id()}});
  }

  void check_request(const page::Problem& problem) const {
    if (!problem.error || problem.error->kind != FetchError::Cors) return;
    report("CorsIssue", "corsIssueDetails",
           {{"corsErrorStatus", describe_cors_failure(*problem.error)},
            {"isWarning", false},
            {"request", {{"requestId", problem.request_id}, {"url", problem.url}}},
            {"initiatorOrigin", concat(problem.origin, '/')}});
  }

  void report(std::string_view code, std::string_view key, Json details) const {
    const Json issue{{"code", code}, {"details", Json::object().set(key, std::move(details))}};
    emit("Audits.issueAdded", Json::object().set("issue", issue));
  }
};

}  // namespace

std::unique_ptr<Domain> make_audits_domain(Session& session) {
  return std::make_unique<AuditsDomain>(session);
}

}  // namespace skiff::devtools
