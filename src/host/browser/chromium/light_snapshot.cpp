#include "base/strings.h"
#include "host/browser/chromium/snapshots.h"

namespace skiff::browser {
namespace {

using observe::Namespace;
using observe::NodeKind;

// Chromium refuses to send deeply nested messages, and cuts text short at this many characters.
constexpr int levels_per_call = 40;
constexpr size_t cut_text_length = 10000;

// A node's children in the order of a light snapshot.
std::vector<const Json*> children_of(const Json& node, bool with_frames) {
  std::vector<const Json*> children;
  for (const Json& root : node["shadowRoots"].items())
    if (root["shadowRootType"].string() != "user-agent") children.push_back(&root);
  for (const Json& child : node["children"].items()) children.push_back(&child);
  if (const Json* frame = node.find("contentDocument"); frame && with_frames) children.push_back(frame);
  return children;
}

class LightTreeReader {
 public:
  LightTreeReader(const SnapshotSource& source, bool with_frames)
      : source_(source), with_frames_(with_frames) {}

  Task<Result<observe::Snapshot>> read() {
    const Json document = CO_TRY(source_.page.call("DOM.getDocument", {{"depth", 0}}));
    // A null node closes the one that is open.
    std::vector<std::pair<const Json*, Namespace>> stack{{&document["root"], Namespace::Html}};
    while (!stack.empty()) {
      auto [node, parent_namespace] = stack.back();
      stack.pop_back();
      if (!node) {
        snapshot_.close();
        continue;
      }
      if (lacks_children(*node)) node = CO_TRY(describe(*node));
      std::string text = (*node)["nodeValue"].string();
      if (text.size() > cut_text_length) text = CO_TRY(whole_text(*node));
      const Namespace inside = open(*node, std::move(text), parent_namespace);

      if (const Json* contents = node->find("templateContent")) node = CO_TRY(describe(*contents));
      const std::vector<const Json*> children = children_of(*node, with_frames_);
      stack.emplace_back(nullptr, inside);
      for (size_t i = children.size(); i-- > 0;) stack.emplace_back(children[i], inside);
    }
    co_return std::move(snapshot_);
  }

 private:
  static bool lacks_children(const Json& node) {
    return node["childNodeCount"].integer() > std::ssize(node["children"].items());
  }

  Task<Result<const Json*>> describe(const Json& node) {
    const Json params{{"backendNodeId", node["backendNodeId"]}, {"depth", levels_per_call}, {"pierce", true}};
    Json described = CO_TRY(source_.page.call("DOM.describeNode", params));
    co_return &subtrees_.emplace_back(described.take("node"));
  }

  Task<Result<std::string>> whole_text(const Json& node) {
    const Json resolved =
        CO_TRY(source_.page.call("DOM.resolveNode", {{"backendNodeId", node["backendNodeId"]}}));
    const Json& handle = resolved["object"]["objectId"];
    const Json read = CO_TRY(source_.page.call(
        "Runtime.callFunctionOn",
        {{"objectId", handle}, {"functionDeclaration", "function () { return this.data; }"}}));
    source_.page.call("Runtime.releaseObject", {{"objectId", handle}});
    co_return read["result"]["value"].string();
  }

  static NodeKind kind_of(int64_t node_type) {
    switch (node_type) {
      case 1: return NodeKind::Element;
      case 7: return NodeKind::ProcessingInstruction;
      case 8: return NodeKind::Comment;
      case 9: return NodeKind::Document;
      case 10: return NodeKind::Doctype;
      case 11: return NodeKind::ShadowRoot;
      default: return NodeKind::Text;
    }
  }

  // Gives the namespace that the node's children inherit.
  Namespace open(const Json& described, std::string text, Namespace parent) {
    observe::Node node{.kind = kind_of(described["nodeType"].integer()),
                       .backend_id = static_cast<int32_t>(described["backendNodeId"].integer())};
    if (node.kind == NodeKind::Document) {
      snapshot_.open_document(
          {.url = snapshot_.keep(described["documentURL"].string()),
           .base_url = snapshot_.keep(described["baseURL"].string()),
           .link_header = snapshot_.keep(snapshot_.size() == 0 ? source_.link_header : ""),
           .quirks = described["compatibilityMode"].string() == "QuirksMode"},
          node.backend_id);
      return Namespace::Html;
    }
    if (node.kind == NodeKind::Element)
      name_element(snapshot_, node, described["nodeName"].string(), parent);
    else if (node.kind == NodeKind::Doctype || node.kind == NodeKind::ProcessingInstruction)
      node.name = snapshot_.keep(described["nodeName"].string());
    if (!text.empty()) node.text = snapshot_.keep(std::move(text));
    snapshot_.open(node);
    const Json::Array& attributes = described["attributes"].items();
    for (size_t i = 0; i + 1 < attributes.size(); i += 2)
      snapshot_.add_attribute(snapshot_.keep(attributes[i].string()),
                              snapshot_.keep(attributes[i + 1].string()));
    return node.name == "foreignObject" ? Namespace::Html : node.name_space;
  }

  const SnapshotSource& source_;
  bool with_frames_;
  observe::Snapshot snapshot_;
  std::deque<Json> subtrees_;
};

}  // namespace

Task<Result<observe::Snapshot>> capture_light_tree(const SnapshotSource& source,
                                                   observe::SnapshotRequest request) {
  source.page.call("DOM.enable", {{"includeWhitespace", "all"}});
  LightTreeReader reader(source, request.frames);
  co_return co_await reader.read();
}

}  // namespace skiff::browser
