#include "host/tools/governed/audit.h"

#include "base/strings.h"
#include "base/text_file.h"
#include "host/io/log.h"
#include "host/io/process.h"
#include "host/store/private_files.h"

namespace skiff::tools::governed {
namespace {

constexpr int64_t format_version = 1;
constexpr size_t max_unwritten_lines = 10000;

Verdict judge(const Policy& policy, const Json& call) {
  const std::string& tool = call["tool"].string();
  if (tool == "policy_explain") return {};
  const unsigned needs = capabilities_named(call["capabilities"]);
  // Of browser_tabs' actions, only closing needs that capability.
  const Verdict use = policy.decide_use(tool, tool == "browser_tabs" && needs == Action);
  const Json& host = call["observed"]["host"];
  return !use.reason.empty() || needs == 0 || !host.is_string() ? use : policy.decide(host.string(), needs);
}

}  // namespace

AuditLog::AuditLog()
    : path_(io::environment_variable("GHOSTLIGHT_AUDIT_FILE")
                .value_or(store::state_folder() + "/skiff/audit.jsonl")) {}

bool AuditLog::append(const Json& entry) {
  if (unwritten_.size() == max_unwritten_lines) unwritten_.pop_front();
  unwritten_.push_back(Json(entry).set("format", format_version).dump());
  return catch_up();
}

bool AuditLog::catch_up() {
  for (; !unwritten_.empty(); unwritten_.pop_front()) {
    if (const Result<void> written = store::append_private_line(path_, unwritten_.front()); !written) {
      log::warn("audit", written.error().message);
      return false;
    }
  }
  return true;
}

Result<Json> simulate(const Policy& policy, std::string_view log) {
  Json denied = Json::array();
  Json unreadable = Json::array();
  size_t calls = 0;
  size_t number = 0;
  const std::string text = decode_text_file(log);
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    const Json call = Json::parse(line).value_or(Json());
    if (call["format"].integer() > format_version)
      return fail(concat("line ", number, " of the log is of a newer format"));
    if (!call["tool"].is_string()) {
      unreadable.push(number);
      continue;
    }
    ++calls;
    if (const Verdict verdict = judge(policy, call); !verdict.reason.empty())
      denied.push({{"line", number},
                   {"invocation", call["invocation"]},
                   {"tool", call["tool"]},
                   {"host", call["observed"]["host"]},
                   {"capabilities", call["capabilities"]},
                   {"reason", verdict.reason},
                   {"policy_rule", verdict.rule},
                   {"denial_id", verdict.denial_id}});
  }
  if (calls == 0 && !unreadable.items().empty()) return fail("no line of the log is an audit entry");
  return Json{{"calls", calls}, {"denied", std::move(denied)}, {"unreadable_lines", std::move(unreadable)}};
}

}  // namespace skiff::tools::governed
