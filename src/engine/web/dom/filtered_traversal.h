#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/node.h"

namespace skiff::web {

// What NodeIterator and TreeWalker share. https://dom.spec.whatwg.org/#traversal
class FilteredTraversal : public js::Wrappable {
 public:
  FilteredTraversal(Node& root, uint32_t what_to_show, js::Callback* filter)
      : root_(&root), filter_(filter), what_to_show_(what_to_show) {}

  Node& root() const { return *root_; }
  uint32_t what_to_show() const { return what_to_show_; }
  js::Callback* filter() const { return filter_; }

  void Trace(js::Visitor* visitor) const override;

 protected:
  // The walks differ in whether any other answer hides the children.
  enum class Verdict : uint8_t { Accept, Reject, Skip, Other };

  Result<Verdict> judge(Node& node);

 private:
  js::Member<Node> root_;
  js::Member<js::Callback> filter_;
  uint32_t what_to_show_;
  bool is_judging_ = false;
};

}  // namespace skiff::web
