#pragma once

#include <string>
#include <vector>

namespace skiff::web {

class Element;
class Node;
struct QualifiedName;

// Hears of changes to every node of the process, connected or not, for a client that inspects them. It must
// not run script.
class TreeWatcher {
 public:
  // For the root of a subtree only. A new shadow root counts as inserted.
  virtual void node_inserted(Node& node) {}
  virtual void node_will_be_removed(Node& node) {}
  virtual void attribute_changed(Element& element, const QualifiedName& name, const std::string* old_value,
                                 const std::string* value) {}
  virtual void text_changed(Node& node) {}
  // Of a document or a shadow root.
  virtual void style_sheets_changed(Node& root) {}

  static inline std::vector<TreeWatcher*> all;

 protected:
  ~TreeWatcher() = default;
};

}  // namespace skiff::web
