#pragma once

#include <map>
#include <memory>

#include "engine/devtools/domain.h"
#include "engine/devtools/remote_objects.h"
#include "engine/devtools/streams.h"

namespace skiff::devtools {

class ConsoleLog;
class DomMirror;
class ExecutionContexts;

// One client's view of a page.
class Session {
 public:
  Session(std::string session_id, page::Page& inspected, ExecutionContexts& all_contexts,
          ConsoleLog& console_log);
  ~Session();

  Outcome handle(std::string_view method, const Command& command);

  const std::string id;
  page::Page& page;
  ExecutionContexts& contexts;
  ConsoleLog& console;
  Streams streams;
  // Shared with commands that are still waiting when the session ends.
  const std::shared_ptr<RemoteObjects> objects = std::make_shared<RemoteObjects>();
  const std::unique_ptr<DomMirror> dom;

 private:
  std::vector<std::pair<std::string_view, std::unique_ptr<Domain>>> domains_;
};

// Each domain's file defines one of these.
std::unique_ptr<Domain> make_accessibility_domain(Session& session);
std::unique_ptr<Domain> make_autofill_domain(Session& session);
std::unique_ptr<Domain> make_css_domain(Session& session);
std::unique_ptr<Domain> make_dom_debugger_domain(Session& session);
std::unique_ptr<Domain> make_dom_domain(Session& session);
std::unique_ptr<Domain> make_dom_editing(Session& session);
std::unique_ptr<Domain> make_dom_search(Session& session);
std::unique_ptr<Domain> make_dom_snapshot_domain(Session& session);
std::unique_ptr<Domain> make_overlay_domain(Session& session);
std::unique_ptr<Domain> make_dom_interaction(Session& session);
std::unique_ptr<Domain> make_emulation_domain(Session& session);
std::unique_ptr<Domain> make_input_domain(Session& session);
std::unique_ptr<Domain> make_io_domain(Session& session);
std::unique_ptr<Domain> make_lp_actions(Session& session);
std::unique_ptr<Domain> make_lp_domain(Session& session);
std::unique_ptr<Domain> make_network_domain(Session& session);
std::unique_ptr<Domain> make_page_capture(Session& session);
std::unique_ptr<Domain> make_page_domain(Session& session);
std::unique_ptr<Domain> make_page_navigation(Session& session);
std::unique_ptr<Domain> make_page_overrides(Session& session);
std::unique_ptr<Domain> make_page_printing(Session& session);
std::unique_ptr<Domain> make_emulation_overrides(Session& session);
std::unique_ptr<Domain> make_performance_domain(Session& session);
std::unique_ptr<Domain> make_runtime_domain(Session& session);
std::unique_ptr<Domain> make_debugger_domain(Session& session);
std::unique_ptr<Domain> make_heap_profiler_domain(Session& session);
std::unique_ptr<Domain> make_profiler_domain(Session& session);
std::unique_ptr<Domain> make_tracing_domain(Session& session);
std::unique_ptr<Domain> make_web_mcp_domain(Session& session);

}  // namespace skiff::devtools
