#include "engine/web/html/forms/html_option_element.h"

#include "base/strings.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/forms/html_select_element.h"
#include "engine/web/html/forms/html_selected_content_element.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

HTMLSelectElement* nearest_select(const Element& option) {
  bool is_in_group = false;
  for (Element* ancestor = option.parent_element(); ancestor; ancestor = ancestor->parent_element()) {
    if (ancestor->is_html("select"_atom)) return static_cast<HTMLSelectElement*>(ancestor);
    if (ancestor->is_html("datalist"_atom) || ancestor->is_html("hr"_atom) ||
        ancestor->is_html("option"_atom))
      break;
    if (ancestor->is_html("optgroup"_atom) && std::exchange(is_in_group, true)) break;
  }
  return nullptr;
}

Element* HTMLOptionElement::create_option(std::string text, std::optional<std::string> value,
                                          bool default_selected, bool selected) {
  Element* option = create_html_element(*GlobalScope::current().associated_document(), "option"_atom);
  option->replace_all_with_text(std::move(text));
  if (value) option->set_attribute("value"_atom, std::move(*value));
  option->set_boolean_attribute("selected"_atom, default_selected);
  option->set_state(ElementState::Checked, selected);
  return option;
}

Element* HTMLOptionElement::form() const { return select_ ? select_->form() : nullptr; }

std::string HTMLOptionElement::text() const {
  std::string text;
  for (const Node* node = first_child(); node;) {
    if (node->is_text()) text += static_cast<const Text*>(node)->data();
    const bool is_script = node->is_html("script"_atom) ||
                           (node->is_element() && node->as_element()->is(ns::svg(), "script"_atom));
    node = is_script ? next_skipping_children(*node, this) : next_in_tree(*node, this);
  }
  return strip_and_collapse_whitespace(text);
}

int32_t HTMLOptionElement::index() const {
  if (!select_) return 0;
  const LiveElements::Items& options = select_->options().elements().all();
  return static_cast<int32_t>(std::ranges::find(options, this, &js::Member<Element>::Get) - options.begin());
}

void HTMLOptionElement::set_selected(bool selected) {
  is_selectedness_dirty = true;
  change_selectedness(selected);
}

void HTMLOptionElement::change_selectedness(bool selected) {
  set_state(ElementState::Checked, selected);
  if (select_) select_->settle_selection(selected ? this : nullptr);
}

void HTMLOptionElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "selected"_atom && !is_selectedness_dirty) change_selectedness(value != nullptr);
}

void HTMLOptionElement::inserted(Node& parent) {
  HTMLElement::inserted(parent);
  if (select_) return;
  select_ = nearest_select(*this);
  if (select_) select_->options_changed(selected() ? this : nullptr);
}

void HTMLOptionElement::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  if (!select_ || select_->contains(this)) return;
  HTMLSelectElement* former = std::exchange(select_, nullptr);
  former->options_changed(nullptr);
}

void HTMLOptionElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, select_);
  HTMLElement::Trace(visitor);
}

void HTMLOptionElement::finished_parsing_children() {
  if (select_ && selected()) update_selected_content(*select_);
}

}  // namespace skiff::web
