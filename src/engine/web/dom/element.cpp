#include "engine/web/dom/element.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/id_map.h"
#include "engine/web/dom/mutation_listener.h"
#include "engine/web/dom/mutation_observer.h"
#include "engine/web/dom/named_node_map.h"
#include "engine/web/dom/slots.h"
#include "engine/web/dom/tree_watcher.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/element_reflection.h"
#include "engine/web/html/event_handlers.h"

namespace skiff::web {

namespace {

auto find_attribute(std::vector<Attribute>& attributes, Atom ns, Atom name) {
  return std::ranges::find_if(
      attributes, [=](const Attribute& each) { return each.name.local == name && each.name.ns == ns; });
}

}  // namespace

Element::Element(const ElementInit& init) : Node(&init.document, NodeType::Element), name_(init.name) {}

std::string Element::tag_name() const {
  std::string name = name_.to_string();
  if (is_html_element() && document().is_html())
    for (char& c : name) c = to_ascii_upper(c);
  return name;
}

// Hooks get values that live here, so they may change attributes themselves.
void Element::set_attribute(const QualifiedName& name, std::string value) {
  const auto found = find_attribute(attributes_, name.ns, name.local);
  if (found == attributes_.end()) {
    attributes_.push_back({name, value});
    did_change_attribute(name, nullptr, &value);
    return;
  }
  const std::string old_value = std::exchange(found->value, value);
  did_change_attribute(QualifiedName(found->name), &old_value, &value);
}

void Element::set_boolean_attribute(Atom name, bool present) {
  if (present)
    set_attribute(name, "");
  else
    remove_attribute(name);
}

void Element::remove_attribute_ns(Atom ns, Atom name) {
  const auto found = find_attribute(attributes_, ns, name);
  if (found == attributes_.end()) return;
  const Attribute removed = std::move(*found);
  attributes_.erase(found);
  if (auto* map = find_supplement<NamedNodeMap>()) map->detach_node(removed.name, removed.value);
  did_change_attribute(removed.name, &removed.value, nullptr);
}

void Element::parser_set_attributes(std::vector<Attribute> attributes) {
  // A custom element's constructor has run, so script may be watching.
  if (is_custom() || parent_node() || !attributes_.empty()) {
    for (Attribute& attribute : attributes) set_attribute(attribute.name, std::move(attribute.value));
    return;
  }
  attributes_ = std::move(attributes);
  // NOLINTNEXTLINE(modernize-loop-convert): a hook may add attributes
  for (size_t i = 0; i < attributes_.size(); ++i)
    if (attributes_[i].name.ns.empty())
      attribute_changed(attributes_[i].name.local, nullptr, &attributes_[i].value);
}

// https://dom.spec.whatwg.org/#handle-attribute-changes
void Element::did_change_attribute(const QualifiedName& name, const std::string* old_value,
                                   const std::string* value) {
  Document& owner = document();
  owner.did_change_attribute();
  if (existing_rare_data() && name.ns.empty()) forget_reflected_elements(*this, name.local);
  if (owner.has_mutation_observers) record_attribute_change(*this, name, old_value);
  if (is_custom()) enqueue_attribute_changed(*this, name, old_value, value);
  if (owner.mutation_listener() && is_connected())
    owner.mutation_listener()->attribute_changed(*this, name, old_value, value);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->attribute_changed(*this, name, old_value, value);
  if (name.ns.empty()) attribute_changed(name.local, old_value, value);
}

void Element::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  if (name == "id"_atom) {
    IdMap* ids = is_in_document_tree() ? document().id_map.Get() : nullptr;
    if (ids && old_value) ids->remove(*old_value);
    if (ids && value) ids->add(*value, *this);
  } else if (name == "slot"_atom) {
    if (const Element* host = parent_element(); host && host->attached_shadow_root())
      assign_slots(*host->attached_shadow_root());
  } else if (name.view().starts_with("on")) {
    update_event_handler_attribute(*this, name, value);
  }
}

void Element::set_custom_element_state(CustomElementState state) {
  custom_element_state_ = state;
  // An upgrade can make it one of a form's controls.
  document().did_change_attribute();
  notify_state_changed();
}

void Element::set_state(ElementState state, bool on) {
  if (has_state(state) == on) return;
  state_ ^= std::to_underlying(state);
  notify_state_changed();
}

void Element::notify_state_changed() {
  if (MutationListener* listener = document().mutation_listener(); listener && is_connected())
    listener->state_changed(*this);
}

}  // namespace skiff::web
