#include "base/strings.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/loading.h"

namespace skiff::tools {
namespace {

constexpr io::Milliseconds loaded_wait = 5000;
constexpr io::Milliseconds loading_wait = 15000;
constexpr std::string_view timeout_help = "Milliseconds to wait: 5000, or 15000 while the page is loading.";

Task<Result<io::Milliseconds>> wait_time(driver::Tab& tab, std::optional<int64_t> given) {
  if (given) co_return *given;
  co_return CO_TRY(tab.wait_for_state("load", 0))["met"].boolean() ? loaded_wait : loading_wait;
}

struct WaitForSelector {
  std::string selector;
  std::optional<int64_t> timeout;

  static Tool declare() {
    return tool<WaitForSelector>(
        {"waitForSelector", "Wait for an element", "Wait until an element exists, and get its id.", Recorded},
        {param("selector", &WaitForSelector::selector, "CSS selector."),
         param("timeout", &WaitForSelector::timeout, timeout_help)});
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    const io::Deadline deadline(CO_TRY(wait_time(*tab, timeout)));
    const driver::Element element = CO_TRY(driver::wait_for_element(*tab, {.selector = selector}, deadline));
    const int64_t id = CO_TRY(element.backend_id());
    co_return concat("Element found. backendNodeId: ", id);
  }
};

struct WaitForScript {
  Unexpanded script;
  std::optional<int64_t> timeout;

  static Tool declare() {
    return tool<WaitForScript>({"waitForScript", "Wait for a condition",
                                "Wait until a JavaScript expression is truthy in the page.", Recorded},
                               {param("script", &WaitForScript::script, "The expression."),
                                param("timeout", &WaitForScript::timeout, timeout_help)});
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    // The wait outlasts navigations, so there is no telling which site would get a bound secret.
    const std::string code = CO_UNWRAP(session.secrets().expand(script.text, {}));
    const io::Milliseconds limit = CO_TRY(wait_time(*tab, timeout));
    if (CO_TRY(tab->wait({{"script", code}}, limit))["met"].boolean())
      co_return Reply("Script returned truthy.");
    co_return fail(driver::timed_out,
                   concat("the script was still falsy after ", limit, " ms; check it with evaluate"));
  }
};

struct WaitForState {
  std::string state;
  int64_t timeout = loaded_wait;

  static Tool declare() {
    return tool<WaitForState>(
        {"waitForState", "Wait for loading",
         "Wait for the page to reach a load state. Use networkidle when content is missing.", Recorded},
        {param("state", &WaitForState::state, "The load state.")
             .one_of({load_states.begin(), load_states.end()}),
         param("timeout", &WaitForState::timeout, "Milliseconds to wait.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    const Json reached = CO_TRY(tab->wait_for_state(state, timeout));
    if (reached["met"].boolean()) co_return concat("Page reached ", state, ".");
    co_return concat("Page did not reach ", state, ": ", reached["pending"].string());
  }
};

}  // namespace

std::vector<Tool> waiting_tools() {
  return {WaitForSelector::declare(), WaitForScript::declare(), WaitForState::declare()};
}

}  // namespace skiff::tools
