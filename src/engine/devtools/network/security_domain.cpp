#include "engine/devtools/network/domains.h"
#include "engine/page/page.h"
#include "engine/web/dom/document.h"

namespace skiff::devtools {
namespace {

// The host sees to certificates. Chromium has replaced securityStateChanged with the event sent here.
class SecurityDomain final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (method != "enable" && method != "disable") return std::nullopt;
    if (!std::exchange(is_enabled_, method == "enable")) did_commit(page().main_frame());
    return Outcome();
  }

 private:
  void did_commit(page::Frame& frame) override {
    if (!is_enabled_ || frame.parent()) return;
    const url::Url& url = frame.document().url();
    const auto& response = page().status.response;
    Json state{{"securityState", "secure"}, {"securityStateIssueIds", Json::array()}};
    if (url.scheme() != "https") {
      const bool is_exposed = url.is_http() && !url.origin().is_potentially_trustworthy();
      state.set("securityState", is_exposed ? "insecure" : "neutral")
          .set("securityStateIssueIds", Json::array().push("scheme-is-not-cryptographic"));
    } else if (!response || !response->has_verified_certificate) {
      state.set("securityState", "unknown");
    }
    emit("Security.visibleSecurityStateChanged",
         Json::object().set("visibleSecurityState", std::move(state)));
  }
};

}  // namespace

std::unique_ptr<Domain> make_security_domain(Session& session) {
  return std::make_unique<SecurityDomain>(session);
}

}  // namespace skiff::devtools
