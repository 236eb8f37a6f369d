#pragma once

#include <v8.h>

#include "base/result.h"
#include "engine/web/csp/policy.h"

namespace skiff::web {
class Element;
class GlobalScope;
class Navigable;
struct FetchRequest;
struct ResponseHead;
}  // namespace skiff::web

// A global's policies, and the checks against them. A check reports each violation that it finds.
namespace skiff::web::csp {

Policies policies_in(const ResponseHead& response);
const Policies& policies_of(GlobalScope& global);
void set_policies(GlobalScope& global, Policies policies);
// `meta` has http-equiv=Content-Security-Policy.
void add_policy_of(Element& meta);

// `first_url` is where the request began, which is all that a report may tell after a redirect.
Result<void> check_request(GlobalScope& client, const FetchRequest& request,
                           const url::Url* first_url = nullptr);
// Reports nothing.
bool would_violate(GlobalScope& client, const FetchRequest& request);
bool upgrades_insecure_requests(GlobalScope& client);
// For a directive that only lists addresses.
Result<void> check_url(GlobalScope& global, std::string_view directive, const url::Url& url,
                       const url::Url* first_url = nullptr);
// Whether frame-ancestors lets `frame` show the response; nothing if no policy has that directive.
std::optional<bool> allows_ancestors(const Policies& policies, const Navigable& frame);

// `directive` is script-src or style-src, with -elem or -attr.
bool allows_inline(Element& element, std::string_view directive, std::string_view source);
bool allows_javascript_url(GlobalScope& global, const url::Url& url);
bool allows_style_attribute(Element& element);
// A style that script set through the CSSOM stays allowed on a copy.
void note_cloned_style(Element& source, Element& copy);
bool allows_eval(GlobalScope& global);
void install_code_generation_checks(v8::Isolate& isolate);

// While one exists, eval() is allowed: a client's script is not the page's.
class ClientScriptScope {
 public:
  ClientScriptScope();
  ~ClientScriptScope();
  ClientScriptScope(const ClientScriptScope&) = delete;
  ClientScriptScope& operator=(const ClientScriptScope&) = delete;
};

}  // namespace skiff::web::csp
