#include "base/strings.h"
#include "host/tools/default/default_tools.h"
#include "observe/elements/element_filter.h"

// The readers that answer in JSON.
namespace skiff::tools {
namespace {

Task<Result<Reply>> read_json(Session& session, std::string_view method, std::string_view key,
                              Json params = {}) {
  driver::Tab* tab = CO_UNWRAP(session.page());
  co_return CO_TRY(tab->call(method, params))[key].dump();
}

struct Links {
  std::optional<int64_t> limit;

  static Tool declare() {
    return tool<Links>({"links", "List links",
                        "The page's visible links, each address once, with text and id.", NavigatesFirst},
                       {param("limit", &Links::limit, "At most this many.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    return read_json(session, "LP.getLinks", "links", limit ? Json{{"limit", *limit}} : Json());
  }
};

struct NodeDetails {
  int64_t backend_node_id = 0;

  static Tool declare() {
    return tool<NodeDetails>(
        {"nodeDetails", "Describe a node",
         "One node's tag, role, name, value and state, and a selector for it. Prefer selectors to ids: they "
         "still "
         "work after a reload and in scripts.",
         ReadOnly},
        {param("backendNodeId", &NodeDetails::backend_node_id, "Node id from tree.").required()});
  }

  Task<Result<Reply>> run(Session& session) const {
    return read_json(session, "LP.getNodeDetails", "nodeDetails", {{"backendNodeId", backend_node_id}});
  }
};

struct InteractiveElements {
  static Tool declare() {
    return tool<InteractiveElements>(
        {"interactiveElements", "List controls",
         "Everything visible that can be clicked or typed into, with attributes and "
         "listeners. Longer than tree.",
         NavigatesFirst});
  }

  static Task<Result<Reply>> run(Session& session) {
    return read_json(session, "LP.getInteractiveElements", "elements");
  }
};

struct FindElement {
  std::optional<std::string> role;
  std::optional<std::string> name;

  static Tool declare() {
    return tool<FindElement>(
        {"findElement", "Find controls",
         "The visible controls that have a role, a name or both, ignoring case.", ReadOnly},
        {param("role", &FindElement::role, "An ARIA role, such as button, link or textbox."),
         param("name", &FindElement::name, "Part of the accessible name, or /regex/flags.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    const std::string wanted_role = role.value_or("");
    if (wanted_role.empty() && name.value_or("").empty())
      co_return fail(driver::invalid_params, "give a role or a name");

    driver::Tab* tab = CO_UNWRAP(session.page());
    const Json controls = CO_TRY(tab->call("LP.getInteractiveElements"));
    co_return CO_UNWRAP(observe::filter_elements(controls["elements"], wanted_role, name.value_or("")))
        .dump();
  }
};

struct DetectForms {
  static Tool declare() {
    return tool<DetectForms>({"detectForms", "List forms",
                              "The page's forms and their fields, with ids, values and options.",
                              NavigatesFirst});
  }

  static Task<Result<Reply>> run(Session& session) { return read_json(session, "LP.detectForms", "forms"); }
};

struct StructuredData {
  static Tool declare() {
    return tool<StructuredData>(
        {"structuredData", "Read metadata",
         "The page's JSON-LD, Open Graph, Twitter card, meta and link data: often the quickest "
         "source of prices, dates and authors.",
         NavigatesFirst});
  }

  static Task<Result<Reply>> run(Session& session) {
    return read_json(session, "LP.getStructuredData", "structuredData");
  }
};

}  // namespace

std::vector<Tool> element_tools() {
  return {Links::declare(),       NodeDetails::declare(), InteractiveElements::declare(),
          FindElement::declare(), DetectForms::declare(), StructuredData::declare()};
}

}  // namespace skiff::tools
