#include "engine/web/css/style/invalidation.h"

#include "base/strings.h"
#include "engine/web/css/cssom/style_sheet_list.h"
#include "engine/web/css/style/user_agent_sheet.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/rendering_step.h"

namespace skiff::web::css {
namespace {

using Kind = SimpleSelector::Kind;

bool is_structural(PseudoClass pseudo) {
  using enum PseudoClass;
  return std::ranges::contains(std::array{Empty, FirstChild, FirstOfType, LastChild, LastOfType, NthChild,
                                          NthLastChild, NthLastOfType, NthOfType, OnlyChild, OnlyOfType},
                               pseudo);
}

// Attributes that states derive from, some of them for descendants too.
bool affects_state(Atom name) {
  return is_one_of(name, {"disabled", "required", "readonly", "open", "href", "placeholder", "type", "value",
                          "checked", "selected", "contenteditable", "min", "max", "pattern", "popover"});
}

// Marks on a shadow root belong to its host.
Node& flat_owner(Node& node) { return node.is_shadow_root() ? *node.parent_or_host() : node; }

void restyle_in_next_frame(Document& document) {
  if (document.window())
    RenderingStep::of(*document.window())
        .request(RenderingStep::Phase::Events,
                 [held = js::Persistent<Document>(&document)] { update_style(*held); });
}

}  // namespace

Invalidator::Invalidator(Document& document) : document_(&document) {}

Invalidator& Invalidator::of(Document& document) {
  if (document.mutation_listener()) return static_cast<Invalidator&>(*document.mutation_listener());
  auto* made = js::make<Invalidator>(document);
  document.set_mutation_listener(made);
  made->note_rules(user_agent_rules(/*is_quirks=*/true));
  made->note_rules(StyleSheetList::of(document).rules());
  made->mark(document, Dirty::SubtreeStyle);
  return *made;
}

void Invalidator::note_rules(const RuleSet& rules) {
  for (const Selector* selector : rules.selectors) note_selector(*selector, Self);
}

void Invalidator::note_selector(const Selector& selector, unsigned outer_reach) {
  unsigned reach = outer_reach;
  for (size_t i = selector.compounds.size(); i-- > 0;) {
    const CompoundSelector& compound = selector.compounds[i];
    for (const SimpleSelector& part : compound.parts) note_part(part, reach);
    if (compound.combinator == Combinator::NextSibling || compound.combinator == Combinator::LaterSibling) {
      structure_reach_ |= reach;
      reach |= Siblings;
    } else if (compound.combinator != Combinator::Pseudo || compound.parts.front().selectors ||
               !compound.parts.front().words.empty()) {
      reach |= Descendants;
    }
  }
}

void Invalidator::note_part(const SimpleSelector& part, unsigned reach) {
  if (part.kind == Kind::Id || part.kind == Kind::Class)
    reach_by_name_[hash_name(part.kind == Kind::Id ? NameKind::Id : NameKind::Class, part.value)] |= reach;
  if (part.kind == Kind::Attribute) reach_by_name_[hash_name(NameKind::Attribute, part.name)] |= reach;
  if (part.kind == Kind::PseudoClass && part.pseudo_class == PseudoClass::Has) {
    reach |= reach == Self ? Ancestors : Everything;
    structure_reach_ |= reach;
  } else if (part.kind == Kind::PseudoClass && is_structural(part.pseudo_class)) {
    structure_reach_ |= reach;
    reach |= Siblings;
  } else if (part.kind == Kind::PseudoClass && !part.selectors && part.pseudo_class != PseudoClass::Root) {
    state_reach_ |= reach;
  }
  if (part.pseudo_class == PseudoClass::HostContext) reach |= Descendants;
  if (!part.selectors) return;
  for (const Selector& inner : part.selectors->selectors) note_selector(inner, reach);
}

unsigned Invalidator::reach_of(NameKind kind, std::string_view name) const {
  const auto found = reach_by_name_.find(hash_name(kind, name));
  return found == reach_by_name_.end() ? 0 : found->second;
}

void Invalidator::mark(Node& node, Dirty reason) {
  Node& owner = flat_owner(node);
  owner.mark_dirty(reason);
  // All the way up: an update does not visit what is not rendered, so old marks may linger there.
  for (Node* above = flat_parent(owner); above; above = flat_parent(*above))
    above->mark_dirty(Dirty::DescendantStyle);
  tell_listeners();
}

void Invalidator::spread(Element& element, unsigned reach) {
  if (reach & Everything) return mark(*document_, Dirty::SubtreeStyle);
  const Dirty reason = reach & Descendants ? Dirty::SubtreeStyle : Dirty::Style;
  if (reach != 0) mark(element, reason);
  if ((reach & Siblings) && element.parent_node()) {
    for (Element& sibling : child_elements_of(*element.parent_node())) sibling.mark_dirty(reason);
  }
  for (Element* above = reach & Ancestors ? element.parent_element() : nullptr; above;
       above = above->parent_element()) {
    above->mark_dirty(Dirty::Style);
    if (!(reach & Siblings) || !above->parent_node()) continue;
    for (Element& sibling : child_elements_of(*above->parent_node())) sibling.mark_dirty(Dirty::Style);
  }
}

void Invalidator::attribute_changed(Element& element, const QualifiedName& name, const std::string* old_value,
                                    const std::string* value) {
  if (old_value && value && *old_value == *value) return;
  unsigned reach = reach_of(NameKind::Attribute, name.local);
  const bool is_class = name.local == "class"_atom;
  if (is_class || name.local == "id"_atom) {
    const std::string_view before = old_value ? std::string_view(*old_value) : "";
    const std::string_view after = value ? std::string_view(*value) : "";
    for (const auto [these, others] : {std::pair(before, after), std::pair(after, before)})
      for (const std::string_view word : is_class ? split_on_whitespace(these) : std::vector{these})
        if (!has_token(others, word)) reach |= reach_of(is_class ? NameKind::Class : NameKind::Id, word);
    return spread(element, reach);
  }
  // Any other may be a presentational hint, or be read by attr() or by layout.
  reach |= Self;
  if (affects_state(name.local)) reach |= state_reach_ | Descendants;
  if (is_one_of(name.local, {"dir", "lang", "cellpadding", "border", "exportparts"})) reach |= Descendants;
  if (name.local != "style"_atom && !name.local.view().starts_with("data-") &&
      !name.local.view().starts_with("aria-"))
    mark_for_layout(element);
  spread(element, reach);
}

void Invalidator::state_changed(Element& element) {
  spread(element, state_reach_);
  if (is_one_of(element.local_name(), {"input", "textarea", "select", "option", "dialog"}))
    mark_for_layout(element);
}

void Invalidator::children_changed(Node& parent) {
  Node& owner = flat_owner(parent);
  mark_for_layout(owner, Dirty::Boxes);
  if (structure_reach_ & (Ancestors | Everything) && owner.is_element())
    spread(*owner.as_element(), structure_reach_ & ~Descendants);
  // Its children are marked when the update gets there, since doing it for each of a thousand insertions
  // would take quadratic time.
  mark(owner, Dirty::ChildrenStyle);
}

void Invalidator::mark_shifted_children(Node& parent) {
  if (structure_reach_ == 0) return;
  const Dirty reason = structure_reach_ & Descendants ? Dirty::SubtreeStyle : Dirty::Style;
  for (Node* child = flat_first_child(parent); child; child = flat_next_sibling(*child))
    child->mark_dirty(reason);
  // For :empty.
  parent.mark_dirty(Dirty::Style);
}

void Invalidator::node_inserted(Node& node) {
  if (node.is_shadow_root()) {
    for (Node& child : children_of(*node.parent_or_host())) clear_rendering(child);
    mark(node, Dirty::SubtreeStyle);
  }
  children_changed(*node.parent_or_host());
}

void Invalidator::node_will_be_removed(Node& node) {
  clear_rendering(node);
  if (Element* slot = slot_of(node)) children_changed(*slot);
  children_changed(*node.parent_or_host());
}

void Invalidator::text_changed(CharacterData& node) {
  if (Node* parent = flat_parent(node); parent && node.is_text()) {
    mark_for_layout(*parent, Dirty::Boxes);
    tell_listeners();
    if (parent->is_element() && parent->first_child() == parent->last_child())
      spread(*parent->as_element(), structure_reach_ & Self);
  }
}

void Invalidator::slot_assignment_changed(Element& slot) {
  // What the slot has lost is no longer rendered.
  if (const Node* host = slot.root().parent_or_host()) {
    for (Node& child : children_of(*host))
      if (!slot_of(child)) clear_rendering(child);
  }
  if (slot.first_child() != flat_first_child(slot)) {
    for (Node& fallback : children_of(slot)) clear_rendering(fallback);
  }
  mark_for_layout(slot, Dirty::Boxes);
  mark(slot, Dirty::SubtreeStyle);
}

void Invalidator::add_listener(void (*listener)(Document&)) {
  if (!std::ranges::contains(listeners_, listener)) listeners_.push_back(listener);
  has_told_listeners_ = false;
}

void Invalidator::did_update(bool may_animate) {
  has_told_listeners_ = false;
  // Their events must come though nobody asks for style again.
  if (may_animate && !std::exchange(has_animations_, true)) add_listener(restyle_in_next_frame);
}

void Invalidator::tell_listeners() {
  if (std::exchange(has_told_listeners_, true)) return;
  for (const auto listener : listeners_) listener(*document_);
}

void Invalidator::Trace(js::Visitor* visitor) const { js::trace(visitor, document_); }

void invalidate_scope(Node& root) {
  if (root.document().mutation_listener() && root.is_connected())
    Invalidator::of(root.document()).mark(root, Dirty::SubtreeStyle);
}

void note_rules(Document& document, const RuleSet& rules) {
  if (document.mutation_listener()) Invalidator::of(document).note_rules(rules);
}

void clear_rendering(Node& root) {
  if (!root.render_data()) return;
  for (Node& node : subtree_with_shadows(root)) node.set_render_data(nullptr);
}

}  // namespace skiff::web::css
