#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skiff::observe {

// A position in a snapshot. Not an id: ids are `Node::backend_id`.
using NodeIndex = uint32_t;
inline constexpr NodeIndex no_node = UINT32_MAX;

enum class TreeKind : uint8_t {
  // What is rendered. A host's children are those of its shadow root, and a slot's are its assigned nodes,
  // else its own. Only documents, elements and text, hidden ones included; no pseudo-elements and no
  // user-agent shadow trees. Has styles and form state.
  Flat,
  // What the DOM holds, comments and doctypes included. A template's children are its contents, and an
  // author's shadow root is its host's first child. Needs no styles and no form state.
  Light,
};

// What a snapshot must hold. It always starts at the main document; holding more does no harm.
struct SnapshotRequest {
  TreeKind tree = TreeKind::Flat;
  bool frames = false;  // each frame's document, as the last child of its element
  bool backend_ids = false;
  bool listeners = false;
  bool boxes = false;
};

enum class NodeKind : uint8_t {
  Document,
  Element,
  Text,
  Comment,
  Doctype,
  ProcessingInstruction,
  ShadowRoot
};
enum class Namespace : uint8_t { Html, Svg, MathMl, Other };

enum class Display : uint8_t {
  FromMarkup,  // no computed style: the snapshot derives one from the tag, `hidden` and `style`
  None,
  Contents,
  Inline,
  InlineBlock,  // any atomic inline
  Block,        // any other, table parts included
};
// From a computed `display` value.
Display parse_display(std::string_view value);

enum class Tag : uint8_t;  // tag.h

struct Attribute {
  std::string_view name;  // qualified
  std::string_view value;
};

struct Box {
  float x = 0, y = 0, width = 0, height = 0;
};

struct Node {
  NodeKind kind = NodeKind::Element;
  Namespace name_space = Namespace::Html;
  // Below a Display::None element, neither this nor `invisible` is read.
  Display display = Display::FromMarkup;
  bool invisible : 1 = false;  // an element whose computed `visibility` is not `visible`
  bool in_shadow_tree : 1 = false;
  bool focused : 1 = false;
  bool checked : 1 = false;  // a checkbox or radio's checkedness; an option's selectedness
  bool indeterminate : 1 = false;
  bool has_value : 1 = false;  // `text` is an input's or textarea's current value; else markup gives it
  int32_t backend_id = 0;
  // An element's qualified name (lower case in HTML), a doctype's name or an instruction's target.
  std::string_view name;
  // Character data, or see `has_value`.
  std::string_view text;

  // The snapshot sets the rest.
  Tag tag{};
  bool unrendered = false;  // it or an ancestor makes no box
  NodeIndex parent = no_node;
  NodeIndex end = 0;  // one past the last descendant
  uint32_t document = 0;
  uint32_t first_attribute = 0;
  uint32_t attribute_count = 0;
};

struct DocumentInfo {
  std::string_view url;
  std::string_view base_url;
  std::string_view encoding;     // its name, such as "UTF-8"
  std::string_view link_header;  // the response's Link values, joined by commas
  bool quirks = false;
};

struct Listener {
  NodeIndex node;
  std::string_view type;
};

// A page's nodes in pre-order. Its views point into storage that outlives it, or into keep()'s.
//
//   snapshot.open_document({.url = url, .base_url = url}, 1);
//   snapshot.open({.backend_id = 2, .name = "p"});
//   snapshot.add_attribute("class", "lead");
//   snapshot.add({.kind = NodeKind::Text, .backend_id = 3, .text = "Hello"});
//   snapshot.close();
//   snapshot.close();
class Snapshot {
 public:
  Snapshot() = default;
  Snapshot(Snapshot&&) = default;
  Snapshot& operator=(Snapshot&&) = default;

  void reserve(size_t nodes) { nodes_.reserve(nodes); }
  std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
  void open_document(const DocumentInfo& info, int32_t backend_id);
  void open(const Node& node);
  void close();
  // A node with no children.
  void add(const Node& node);
  // These three describe the node that was opened last, and come before its children.
  void add_attribute(std::string_view name, std::string_view value);
  void add_listener(std::string_view type);
  void set_box(const Box& box);

  NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
  const Node& operator[](NodeIndex index) const { return nodes_[index]; }
  std::span<const Attribute> attributes(NodeIndex index) const {
    return {attributes_.data() + nodes_[index].first_attribute, nodes_[index].attribute_count};
  }
  std::optional<std::string_view> find_attribute(NodeIndex index, std::string_view name) const;
  // Empty when absent.
  std::string_view attribute(NodeIndex index, std::string_view name) const {
    return find_attribute(index, name).value_or(std::string_view());
  }
  bool has_attribute(NodeIndex index, std::string_view name) const {
    return find_attribute(index, name).has_value();
  }
  std::span<const Listener> listeners(NodeIndex index) const;
  std::optional<Box> box(NodeIndex index) const;
  const DocumentInfo& document_of(NodeIndex index) const { return documents_[nodes_[index].document]; }
  // no_node when the snapshot does not hold it.
  NodeIndex find(int64_t backend_id) const;

 private:
  void finish_last_node();

  std::vector<Node> nodes_;
  std::vector<Attribute> attributes_;
  std::vector<Listener> listeners_;
  std::vector<std::optional<Box>> boxes_;
  std::vector<DocumentInfo> documents_;
  std::deque<std::string> kept_;
  NodeIndex open_ = no_node;
  NodeIndex finished_ = 0;
};

}  // namespace skiff::observe
