#pragma once

#include <variant>

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

class Text;
struct AssignedNodesOptions;

// dom/slots.h assigns its nodes. https://html.spec.whatwg.org/#the-slot-element
class HTMLSlotElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLSlotElement);

 public:
  using HTMLElement::HTMLElement;

  std::vector<Node*> assigned_nodes(const AssignedNodesOptions& options) const;
  std::vector<Node*> assigned_elements(const AssignedNodesOptions& options) const;
  void assign(const std::vector<std::variant<Element*, Text*>>& nodes);

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void inserted(Node& parent) override;
  void removed(Node& old_parent) override;
  void Trace(js::Visitor* visitor) const override;

  std::vector<js::Member<Node>> assigned;
  std::vector<js::WeakMember<Node>> manually_assigned;
};

}  // namespace skiff::web
