#include "engine/devtools/session.h"

#include "base/strings.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/network/domains.h"

namespace skiff::devtools {

Session::Session(std::string session_id, page::Page& inspected, ExecutionContexts& all_contexts,
                 ConsoleLog& console_log)
    : id(std::move(session_id)),
      page(inspected),
      contexts(all_contexts),
      console(console_log),
      dom(std::make_unique<DomMirror>(*this)) {
  // Domains hear of the page in this order: a client's bindings must be in place before its scripts run.
  domains_.emplace_back("Runtime", make_runtime_domain(*this));
  domains_.emplace_back("Network", make_identity_overrides(*this));
  domains_.emplace_back("Network", make_network_domain(*this));
  domains_.emplace_back("IO", make_io_domain(*this));
  domains_.emplace_back("Fetch", make_fetch_domain(*this));
  domains_.emplace_back("Log", make_log_domain(*this));
  domains_.emplace_back("Audits", make_audits_domain(*this));
  domains_.emplace_back("Security", make_security_domain(*this));
  domains_.emplace_back("DOMStorage", make_dom_storage_domain(*this));
  domains_.emplace_back("Page", make_page_domain(*this));
  domains_.emplace_back("Page", make_page_capture(*this));
  domains_.emplace_back("Page", make_page_navigation(*this));
  domains_.emplace_back("Page", make_page_overrides(*this));
  domains_.emplace_back("Page", make_page_printing(*this));
  domains_.emplace_back("Emulation", make_emulation_domain(*this));
  domains_.emplace_back("Emulation", make_emulation_overrides(*this));
  domains_.emplace_back("Performance", make_performance_domain(*this));
  domains_.emplace_back("Debugger", make_debugger_domain(*this));
  domains_.emplace_back("Profiler", make_profiler_domain(*this));
  domains_.emplace_back("HeapProfiler", make_heap_profiler_domain(*this));
  domains_.emplace_back("Tracing", make_tracing_domain(*this));
  domains_.emplace_back("WebMCP", make_web_mcp_domain(*this));
  domains_.emplace_back("DOM", make_dom_domain(*this));
  domains_.emplace_back("DOM", make_dom_interaction(*this));
  domains_.emplace_back("DOM", make_dom_editing(*this));
  domains_.emplace_back("DOM", make_dom_search(*this));
  domains_.emplace_back("CSS", make_css_domain(*this));
  domains_.emplace_back("Accessibility", make_accessibility_domain(*this));
  domains_.emplace_back("DOMSnapshot", make_dom_snapshot_domain(*this));
  domains_.emplace_back("DOMDebugger", make_dom_debugger_domain(*this));
  domains_.emplace_back("Overlay", make_overlay_domain(*this));
  domains_.emplace_back("Autofill", make_autofill_domain(*this));
  domains_.emplace_back("Input", make_input_domain(*this));
  domains_.emplace_back("LP", make_lp_actions(*this));
  domains_.emplace_back("LP", make_lp_domain(*this));
}

Session::~Session() = default;

Outcome Session::handle(std::string_view method, const Command& command) {
  if (method == "Emulation.setUserAgentOverride") method = "Network.setUserAgentOverride";
  const size_t dot = method.find('.');
  for (const auto& [name, domain] : domains_) {
    if (dot == std::string_view::npos || name != method.substr(0, dot)) continue;
    if (std::optional<Outcome> outcome = domain->handle(method.substr(dot + 1), command))
      return std::move(*outcome);
  }
  return fail(CdpError::UnknownMethod, concat('\'', method, "' wasn't found"));
}

}  // namespace skiff::devtools
