#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

class CharacterData;

// Tells the style engine what changes among a document's connected nodes. It must not run script.
class MutationListener : public js::Cell {
 public:
  // For the root of a subtree only. A new shadow root counts as inserted.
  virtual void node_inserted(Node& node) = 0;
  virtual void node_will_be_removed(Node& node) = 0;
  virtual void attribute_changed(Element& element, const QualifiedName& name, const std::string* old_value,
                                 const std::string* value) = 0;
  virtual void text_changed(CharacterData& node) = 0;
  // A state bit, a control's value or the custom element state.
  virtual void state_changed(Element& element) = 0;
  virtual void slot_assignment_changed(Element& slot) = 0;
};

}  // namespace skiff::web
