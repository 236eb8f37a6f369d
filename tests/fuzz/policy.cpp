// A policy file; after a form feed, an audit log to judge by it.
#include "host/tools/governed/policy.h"

#include "base/strings.h"
#include "base/text_file.h"
#include "host/tools/governed/audit.h"
#include "target.h"

namespace skiff::fuzz {
namespace {

using namespace tools::governed;

Result<void> check_host(const Policy& policy, const std::string& host) {
  const bool may_visit = policy.decide(host, 0).reason.empty();
  for (const unsigned needs : {unsigned{Read}, unsigned{Read | Write}, unsigned{Action | Execute}}) {
    const Verdict verdict = policy.decide(host, needs);
    TRY(require(may_visit || !verdict.reason.empty(), "nothing is allowed on a host that is denied"));
    TRY(require(!verdict.reason.empty() || !verdict.grant_id.empty(), "what is allowed has a grant"));
    TRY(require_equal(verdict.reason, policy.decide(to_ascii_upper(host) + '.', needs).reason,
                      "a host's spelling does not matter"));
  }
  return {};
}

Result<void> check(std::string_view input) {
  const std::string_view file = input.substr(0, input.find('\f'));
  const Result<Policy> policy = Policy::parse(file);
  if (!policy) return require(!policy.error().message.empty(), "a refusal has a reason");
  for (const char* host : {"ferry.test", "crew.ferry.test", "127.0.0.1"}) TRY(check_host(*policy, host));
  policy->decide_use("browser_screenshot", true);
  std::ignore = simulate(*policy, input.substr(file.size()));

  const Result<Policy> again = Policy::parse(TRY(Json::parse(decode_text_file(file))).dump());
  TRY(require_equal(policy->digest(), again ? again->digest() : again.error().message,
                    "a policy's digest does not depend on its layout"));
  return require_equal(policy->explain().dump(), again->explain().dump(), "nor does its meaning");
}

}  // namespace

Target policy_target() {
  const std::string head = R"({"schema":3,"name":"a","version":"1",)";
  return {
      check,
      {head +
           R"("grants":[{"id":"a","hosts":{"allow":["*.ferry.test"],"deny":["crew.ferry.test"]},)"
           R"("allowed":["read","action"]},{"id":"b","hosts":{"allow":["*"]},"allowed":[],"mode":"observe"}]})",
       head +
           R"("mode":"observe","grants":[],"config":[{"key":"browser.tabs.allow_close","value":false},)"
           R"({"key":"content.security.sacred_domains","value":["Ferry.test.","[::1]"],"level":"mandatory"}]})",
       head + "\"grants\":[]}\f" +
           R"({"format":1,"tool":"browser_click","capabilities":["action"],"observed":{"host":"ferry.test"}})"},
      R"("*" "*.test" "127.1" "ferry.test", "write", "execute" "deny":[], "identity":{}, "description":1, )"
      R"("enforce" "audit.availability" "require_audit" "channels.mcp.enabled" true null \ud800 é . *)"};
}

}  // namespace skiff::fuzz
