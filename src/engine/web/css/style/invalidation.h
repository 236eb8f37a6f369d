#pragma once

#include "engine/web/css/style/rule_set.h"
#include "engine/web/dom/mutation_listener.h"

namespace skiff::web::css {

// Marks what each change to a document may restyle, going by where its selectors mention what changed. It
// exists from the first time that someone asks for style.
class Invalidator final : public MutationListener {
 public:
  explicit Invalidator(Document& document);
  static Invalidator& of(Document& document);

  void note_rules(const RuleSet& rules);
  void mark(Node& node, Dirty reason);
  // Called as an update reaches `parent`: marks the children whose place among their siblings may have
  // changed.
  void mark_shifted_children(Node& parent);
  void tell_listeners();
  void did_update(bool may_animate);
  void add_listener(void (*listener)(Document&));

  void node_inserted(Node& node) override;
  void node_will_be_removed(Node& node) override;
  void attribute_changed(Element& element, const QualifiedName& name, const std::string* old_value,
                         const std::string* value) override;
  void text_changed(CharacterData& node) override;
  void state_changed(Element& element) override;
  void slot_assignment_changed(Element& slot) override;

  void Trace(js::Visitor* visitor) const override;

  ViewportSize styled_viewport;

 private:
  // Whom a change to an element may affect, as bits.
  enum Reach : uint8_t { Self = 1, Descendants = 2, Siblings = 4, Ancestors = 8, Everything = 16 };

  void note_selector(const Selector& selector, unsigned outer_reach);
  void note_part(const SimpleSelector& part, unsigned reach);
  unsigned reach_of(NameKind kind, std::string_view name) const;
  void spread(Element& element, unsigned reach);
  void children_changed(Node& parent);

  js::Member<Document> document_;
  std::unordered_map<uint32_t, uint8_t> reach_by_name_;
  unsigned state_reach_ = Self;
  unsigned structure_reach_ = 0;
  std::vector<void (*)(Document&)> listeners_;
  bool has_told_listeners_ = false;
  bool has_animations_ = false;
};

// These do nothing until the document has an Invalidator.
void invalidate_scope(Node& root);
void note_rules(Document& document, const RuleSet& rules);

// Forgets the styles of a subtree that is no longer rendered.
void clear_rendering(Node& root);

}  // namespace skiff::web::css
