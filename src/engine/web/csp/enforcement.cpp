#include "engine/web/csp/enforcement.h"

#include "base/strings.h"
#include "engine/js/to_js.h"
#include "engine/web/csp/violation.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/settings.h"

namespace skiff::web::csp {
namespace {

struct PolicyList final : js::Cell {
  Policies policies;
};

struct ClonedStyle final : js::Cell {
  std::string text;
};

thread_local int running_client_scripts = 0;

// A client's isolated world answers to no page's policy.
bool is_exempt() {
  const js::Realm* realm = js::isolate()->InContext() ? &js::Realm::current() : nullptr;
  return realm && realm->world() != 0;
}

// False if a policy that is enforced has a list that `allows` turns down.
template <class Allows>
bool check(GlobalScope& global, const Violation& violation, Allows allows) {
  bool is_allowed = true;
  for (const Policy& policy : policies_of(global)) {
    const SourceList* list = policy.list_for(violation.directive);
    if (!list || allows(*list, policy)) continue;
    report(global, policy, violation);
    is_allowed &= policy.is_report_only;
  }
  return is_allowed;
}

// https://w3c.github.io/webappsec-csp/#effective-directive-for-a-request
std::string_view directive_for(const FetchRequest& request) {
  const std::string& destination = request.destination;
  if (destination == "script") return "script-src-elem";
  if (destination == "style") return "style-src-elem";
  if (destination == "image") return "img-src";
  if (destination == "font") return "font-src";
  if (destination == "worker") return "worker-src";
  if (is_one_of(destination, {"audio", "video", "track"})) return "media-src";
  return destination == "report" ? "" : "connect-src";
}

bool allows_request(const SourceList& list, const Policy& policy, const FetchRequest& request,
                    bool is_redirected) {
  const bool is_script = is_one_of(request.destination, {"script", "worker"});
  if ((is_script || request.destination == "style") && list.matches_nonce(request.nonce)) return true;
  if (is_script && list.matches_integrity(request.integrity)) return true;
  if (is_script && list.has_keyword("strict-dynamic")) return !request.is_parser_inserted;
  return list.matches_url(request.url, policy.self, is_redirected);
}

bool allows_all_inline(const SourceList& list, std::string_view directive) {
  return list.has_keyword("unsafe-inline") && !list.has_nonce_or_hash() &&
         !(directive.starts_with("script") && list.has_keyword("strict-dynamic"));
}

bool allows_attribute(const SourceList& list, std::string_view directive, std::string_view source) {
  return allows_all_inline(list, directive) ||
         (list.has_keyword("unsafe-hashes") && list.matches_hash_of(source));
}

std::unexpected<Error> refusal(std::string_view directive, const url::Url& url) {
  return fail(blocked_by_policy,
              concat("the Content Security Policy's ", directive, " forbids ", url.href()));
}

GlobalScope* global_of(v8::Local<v8::Context> context) {
  const js::Realm* realm = js::Realm::of(context);
  return realm && realm->world() == 0 ? &static_cast<GlobalScope&>(realm->global()) : nullptr;
}

v8::ModifyCodeGenerationFromStringsResult check_eval(v8::Local<v8::Context> context, js::Local source, bool) {
  GlobalScope* global = global_of(context);
  return {.codegen_allowed = !source->IsString() || !global || allows_eval(*global)};
}

bool check_wasm(v8::Local<v8::Context> context, v8::Local<v8::String>) {
  GlobalScope* global = global_of(context);
  return !global || check(*global, {"script-src", "wasm-eval"}, [](const SourceList& list, const Policy&) {
    return list.has_keyword("unsafe-eval") || list.has_keyword("wasm-unsafe-eval");
  });
}

}  // namespace

Policies policies_in(const ResponseHead& response) {
  Policies policies;
  if (settings.bypass_csp) return policies;
  for (const auto& [name, value] : response.headers) {
    const bool is_report_only = equals_ignoring_case(name, "Content-Security-Policy-Report-Only");
    if (!is_report_only && !equals_ignoring_case(name, "Content-Security-Policy")) continue;
    for (const std::string_view text : split(value, ','))
      policies.emplace_back(parse_policy(text, response.url.origin())).is_report_only = is_report_only;
  }
  return policies;
}

const Policies& policies_of(GlobalScope& global) { return global.supplement<PolicyList>().policies; }

void set_policies(GlobalScope& global, Policies policies) {
  if (policies.empty() && !global.main_realm().has_context()) return;
  const v8::HandleScope handles(js::isolate());
  const v8::Local<v8::Context> context = global.main_realm().context();
  // V8 asks check_eval() only where this is off.
  context->AllowCodeGenerationFromStrings(policies.empty());
  if (!policies.empty())
    context->SetErrorMessageForCodeGenerationFromStrings(js::to_js_string(
        "The Content Security Policy does not allow 'unsafe-eval', so a string cannot run as script."));
  global.supplement<PolicyList>().policies = std::move(policies);
}

void add_policy_of(Element& meta) {
  const Element* parent = meta.parent_element();
  if (settings.bypass_csp || !parent || !parent->is_html("head"_atom)) return;
  GlobalScope& global = meta.document().global_scope();
  Policies policies = policies_of(global);
  Policy& added =
      policies.emplace_back(parse_policy(meta.attribute_or_empty("content"_atom), global.origin()));
  for (const char* header_only : {"report-uri", "frame-ancestors", "sandbox"})
    added.directives.erase(header_only);
  set_policies(global, std::move(policies));
}

Result<void> check_request(GlobalScope& client, const FetchRequest& request, const url::Url* first_url) {
  if (policies_of(client).empty() || is_exempt()) return {};
  const std::string_view directive = directive_for(request);
  if (check(client, {directive, blocked_address(first_url ? *first_url : request.url)},
            [&](const SourceList& list, const Policy& policy) {
              return allows_request(list, policy, request, first_url);
            }))
    return {};
  return refusal(directive, request.url);
}

bool would_violate(GlobalScope& client, const FetchRequest& request) {
  return std::ranges::any_of(policies_of(client), [&](const Policy& policy) {
    const SourceList* list = policy.list_for(directive_for(request));
    return list && !allows_request(*list, policy, request, /*is_redirected=*/false);
  });
}

bool upgrades_insecure_requests(GlobalScope& client) {
  return std::ranges::any_of(policies_of(client), [](const Policy& policy) {
    return !policy.is_report_only && policy.directives.contains("upgrade-insecure-requests");
  });
}

Result<void> check_url(GlobalScope& global, std::string_view directive, const url::Url& url,
                       const url::Url* first_url) {
  if (policies_of(global).empty() || check(global, {directive, blocked_address(first_url ? *first_url : url)},
                                           [&](const SourceList& list, const Policy& policy) {
                                             return list.matches_url(url, policy.self, first_url);
                                           }))
    return {};
  return refusal(directive, url);
}

std::optional<bool> allows_ancestors(const Policies& policies, const Navigable& frame) {
  std::optional<bool> verdict;
  for (const Policy& policy : policies) {
    const SourceList* list = policy.is_report_only ? nullptr : policy.list_for("frame-ancestors");
    if (!list) continue;
    verdict = true;
    for (const Navigable* above = frame.parent(); above; above = above->parent()) {
      const std::optional<url::Url> origin = url::Url::parse(above->document().origin().serialize());
      if (!origin || !list->matches_url(*origin, policy.self, /*is_redirected=*/true)) return false;
    }
  }
  return verdict;
}

bool allows_inline(Element& element, std::string_view directive, std::string_view source) {
  GlobalScope& global = element.document().global_scope();
  if (policies_of(global).empty() || is_exempt()) return true;
  return check(global, {directive, "inline", source, &element}, [&](const SourceList& list, const Policy&) {
    if (directive.ends_with("-attr")) return allows_attribute(list, directive, source);
    return allows_all_inline(list, directive) || list.matches_nonce(nonce(element)) ||
           list.matches_hash_of(source);
  });
}

bool allows_javascript_url(GlobalScope& global, const url::Url& url) {
  return check(global, {"script-src-elem", "inline", url.href()}, [&](const SourceList& list, const Policy&) {
    return allows_attribute(list, "script", url.href());
  });
}

bool allows_style_attribute(Element& element) {
  GlobalScope& global = element.document().global_scope();
  if (policies_of(global).empty()) return true;
  const std::string_view text = element.attribute_or_empty("style"_atom);
  const auto* cloned = element.find_supplement<ClonedStyle>();
  // No world is exempt: the attribute is read by whichever first needs it, not by the one that wrote it.
  return text.empty() || (cloned && cloned->text == text) ||
         check(global, {"style-src-attr", "inline", text, &element},
               [&](const SourceList& list, const Policy&) { return allows_attribute(list, "style", text); });
}

void note_cloned_style(Element& source, Element& copy) {
  const std::string* text = source.attribute("style"_atom);
  if (text && !policies_of(copy.document().global_scope()).empty() && !style(source).css_text().empty())
    copy.supplement<ClonedStyle>().text = *text;
}

bool allows_eval(GlobalScope& global) {
  return running_client_scripts > 0 ||
         check(global, {"script-src", "eval"},
               [](const SourceList& list, const Policy&) { return list.has_keyword("unsafe-eval"); });
}

void install_code_generation_checks(v8::Isolate& isolate) {
  isolate.SetModifyCodeGenerationFromStringsCallback(check_eval);
  isolate.SetAllowWasmCodeGenerationCallback(check_wasm);
}

ClientScriptScope::ClientScriptScope() { ++running_client_scripts; }
ClientScriptScope::~ClientScriptScope() { --running_client_scripts; }

}  // namespace skiff::web::csp
