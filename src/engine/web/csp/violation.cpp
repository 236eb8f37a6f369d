#include "engine/web/csp/violation.h"

#include "base/json.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/from_js.h"
#include "engine/web/csp/security_policy_violation_event.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web::csp {
namespace {

constexpr size_t sample_bytes = 40;

void note_running_script(SecurityPolicyViolationEventInit& details) {
  const v8::HandleScope handles(js::isolate());
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(js::isolate(), 1);
  if (stack->GetFrameCount() == 0) return;
  const v8::Local<v8::StackFrame> frame = stack->GetFrame(js::isolate(), 0);
  const v8::Local<v8::String> name = frame->GetScriptName();
  if (const auto address = url::Url::parse(name.IsEmpty() ? "" : js::to_text(name)))
    details.source_file = blocked_address(*address);
  details.line_number = frame->GetLineNumber();
  details.column_number = frame->GetColumn();
}

void post_report(GlobalScope& global, std::string_view address,
                 const SecurityPolicyViolationEventInit& details) {
  const std::optional<url::Url> url = url::Url::parse(address, &global.base_url());
  if (!url || !url->is_http()) return;
  Json body;
  body.set("csp-report", Json{{"document-uri", details.document_uri},
                              {"referrer", details.referrer},
                              {"violated-directive", details.violated_directive},
                              {"effective-directive", details.effective_directive},
                              {"original-policy", details.original_policy},
                              {"disposition", details.disposition},
                              {"blocked-uri", details.blocked_uri},
                              {"status-code", details.status_code},
                              {"script-sample", details.sample}});
  FetchRequest request{.url = *url,
                       .method = "POST",
                       .body = std::make_shared<const std::string>(body.dump()),
                       .credentials = CredentialsMode::SameOrigin,
                       .destination = "report",
                       .keepalive = true};
  request.own_headers.set("Content-Type", "application/csp-report");
  start_fetch(&global, std::move(request), {});
}

}  // namespace

std::string blocked_address(url::Url url) {
  if (!is_one_of(url.scheme(), {"http", "https", "ws", "wss"})) return std::string(url.scheme());
  url.set_username("");
  url.set_password("");
  return std::string(url.href_without_fragment());
}

void report(GlobalScope& global, const Policy& policy, const Violation& violation) {
  Document* document = global.associated_document();
  SecurityPolicyViolationEventInit details;
  details.bubbles = details.composed = true;
  details.document_uri = blocked_address(global.url());
  details.blocked_uri = violation.blocked;
  details.violated_directive = details.effective_directive = violation.directive;
  details.original_policy = policy.text;
  details.disposition = policy.is_report_only ? "report" : "enforce";
  if (policy.list_for(violation.directive)->has_keyword("report-sample"))
    details.sample = truncate_utf8(violation.source, sample_bytes);
  if (document) {
    details.referrer = DocumentLoad::of(*document).referrer;
    details.status_code = DocumentLoad::of(*document).timing.status;
  }
  note_running_script(details);

  std::vector<std::string> recipients;
  if (const SourceList* list = policy.list_for("report-uri")) recipients = list->sources();
  // Later, because the caller may be in the midst of changing the tree or computing style.
  global.queue_task([&global, element = js::Persistent<Element>(violation.element),
                     details = std::move(details), recipients = std::move(recipients)] {
    global.log_error(concat(details.disposition == "report" ? "[Report only] " : "",
                            "The Content Security Policy's ", details.effective_directive, " forbids ",
                            details.blocked_uri == "inline" ? "inline content" : details.blocked_uri, '.'));
    for (const std::string& address : recipients) post_report(global, address, details);
    EventTarget* target = global.associated_document();
    if (element && element->is_connected() && &element->document() == target) target = element;
    fire_event(target ? *target : global,
               *SecurityPolicyViolationEvent::create("securitypolicyviolation", details));
  });
}

}  // namespace skiff::web::csp
