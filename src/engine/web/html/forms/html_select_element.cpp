#include "engine/web/html/forms/html_select_element.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/elements/plain_elements.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_selected_content_element.h"

namespace skiff::web {

namespace {

constexpr uint32_t most_blank_options = 100'000;

bool is_option_of(const Element& element, const HTMLSelectElement& select) {
  return element.is_html("option"_atom) && nearest_select(element) == &select;
}

}  // namespace

std::vector<HTMLOptionElement*> HTMLSelectElement::option_list() const {
  std::vector<HTMLOptionElement*> list;
  for (Element& element : descendant_elements_of(*this))
    if (is_option_of(element, *this)) list.push_back(static_cast<HTMLOptionElement*>(&element));
  return list;
}

HTMLOptionsCollection& HTMLSelectElement::options() const {
  auto& self = const_cast<HTMLSelectElement&>(*this);
  return cached_collection<HTMLOptionsCollection>(self, "options", [&self] {
    return LiveElements::descendants(
        self, [&self](const Element& element) { return is_option_of(element, self); }, false);
  });
}

HTMLCollection& HTMLSelectElement::selected_options() {
  const auto filter = [this](const Element& element) {
    return element.has_state(ElementState::Checked) && is_option_of(element, *this);
  };
  return cached_collection(*this, "selected", [&] { return LiveElements::descendants(*this, filter, true); });
}

uint32_t HTMLSelectElement::length() const { return options().length(); }
HTMLOptionElement* HTMLSelectElement::item(uint32_t index) const {
  return static_cast<HTMLOptionElement*>(options().item(index));
}
Element* HTMLSelectElement::named_item(std::string_view name) const { return options().named_item(name); }

void HTMLSelectElement::set_length(uint32_t length) {
  const js::RootedVector<HTMLOptionElement> list(option_list());
  for (size_t i = list.size(); i > length; --i) list[i - 1]->remove_from_parent();
  if (length <= list.size() || length > most_blank_options) return;
  auto* blanks = js::make<DocumentFragment>(document());
  for (size_t i = list.size(); i < length; ++i)
    blanks->insert_node(*create_html_element(document(), "option"_atom));
  insert_node(*blanks);
}

Result<void> HTMLSelectElement::set_item(uint32_t index, HTMLOptionElement* option) {
  if (HTMLOptionElement* old = item(index)) {
    TRY(option ? old->parent_node()->replace_child(*option, *old) : old->parent_node()->remove_child(*old));
  } else if (option && index < most_blank_options) {
    set_length(index);
    TRY(append_child(*option));
  }
  return {};
}

Result<void> HTMLSelectElement::add(const OptionOrGroup& element, const OptionPosition& before) {
  Element* added = std::visit([](Element* held) { return held; }, element);
  Element* reference = nullptr;
  if (before)
    reference = before->index() == 0 ? std::get<HTMLElement*>(*before) : item(std::get<int32_t>(*before));
  if (reference && (reference == this || !contains(reference)))
    return fail(DomError::NotFound, "the reference element is not inside this select");
  if (reference != added)
    TRY((reference ? reference->parent_node() : this)->insert_before(*added, reference));
  return {};
}

void HTMLSelectElement::remove(int32_t index) const {
  if (HTMLOptionElement* option = item(index)) option->remove_from_parent();
}

int32_t HTMLSelectElement::selected_index() const {
  const auto list = option_list();
  const auto found = std::ranges::find_if(list, &HTMLOptionElement::selected);
  return found == list.end() ? -1 : static_cast<int32_t>(found - list.begin());
}

std::string HTMLSelectElement::value() const {
  for (const HTMLOptionElement* option : option_list())
    if (option->selected()) return option->value();
  return "";
}

void HTMLSelectElement::set_value(std::string_view value) {
  const auto list = option_list();
  const auto found = std::ranges::find(list, value, &HTMLOptionElement::value);
  choose(found == list.end() ? nullptr : *found);
}

void HTMLSelectElement::choose(HTMLOptionElement* chosen) {
  for (HTMLOptionElement* option : option_list()) option->set_state(ElementState::Checked, option == chosen);
  if (chosen) chosen->is_selectedness_dirty = true;
  did_change_selection();
  update_selected_content(*this);
}

void HTMLSelectElement::did_change_selection() {
  // selectedOptions is cached by the attribute version.
  document().did_change_attribute();
  notify_state_changed();
}

bool HTMLSelectElement::is_drop_down() const {
  return !is_multiple() && parse_html_integer(attribute_or_empty("size"_atom)).value_or(1) <= 1;
}

void HTMLSelectElement::settle_selection(HTMLOptionElement* preferred) {
  if (!is_multiple()) {
    auto list = option_list();
    // Options that arrive together each have their turn.
    if (preferred)
      std::erase_if(list, [](const HTMLOptionElement* option) { return !option->owner_select(); });
    HTMLOptionElement* chosen = preferred;
    for (HTMLOptionElement* option : list)
      if (!preferred && option->selected()) chosen = option;
    for (HTMLOptionElement* option : list) {
      if (!chosen && is_drop_down() && !is_disabled(*option)) chosen = option;
      option->set_state(ElementState::Checked, option == chosen);
    }
    last_settled_on_ = chosen;
  }
  did_change_selection();
}

void HTMLSelectElement::options_changed(HTMLOptionElement* selected) {
  const bool is_settled =
      last_settled_on_ && last_settled_on_->selected() && last_settled_on_->owner_select() == this;
  if (selected || (!is_settled && is_drop_down())) settle_selection(selected);
}

Validity HTMLSelectElement::check_constraints() const {
  Validity validity;
  if (!is_required()) return validity;
  const auto list = option_list();
  const auto is_real_choice = [&](const HTMLOptionElement* option) {
    const bool is_placeholder =
        option == list.front() && is_drop_down() && option->parent_node() == this && option->value().empty();
    return option->selected() && !is_placeholder;
  };
  validity.set(Invalid::ValueMissing, std::ranges::none_of(list, is_real_choice));
  return validity;
}

void HTMLSelectElement::reset_control() {
  for (HTMLOptionElement* option : option_list()) {
    option->is_selectedness_dirty = false;
    option->set_state(ElementState::Checked, option->has_attribute("selected"_atom));
  }
  settle_selection(nullptr);
  update_selected_content(*this);
}

void HTMLSelectElement::append_entries(FormEntries& entries, std::string_view encoding) const {
  for (const HTMLOptionElement* option : option_list())
    if (option->selected() && !is_disabled(*option)) append_named_entry(entries, option->value());
}

void HTMLSelectElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  FormControl::attribute_changed(name, old_value, value);
  if (has_child_nodes() && (name == "multiple"_atom || name == "size"_atom))
    settle_selection(item(selected_index()));
}

void HTMLSelectElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, last_settled_on_);
  FormControl::Trace(visitor);
}

}  // namespace skiff::web
