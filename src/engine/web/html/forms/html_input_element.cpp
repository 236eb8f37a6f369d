#include "engine/web/html/forms/html_input_element.h"

#include "base/strings.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/file/file_list.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_form_element.h"
#include "engine/web/input/file_chooser.h"

namespace skiff::web {

HTMLInputElement::HTMLInputElement(const ElementInit& init) : TextControl(init) {}

FileList* HTMLInputElement::files() const {
  if (!files_ && type_ == InputType::File) files_ = js::make<FileList>();
  return files_;
}

void HTMLInputElement::set_files(FileList* files) {
  if (!files || type_ != InputType::File) return;
  files_ = files;
  notify_state_changed();
}

Element* HTMLInputElement::list() const {
  if (!has_own_value(type_) || type_ == InputType::Password) return nullptr;
  Element* named = find_by_id(*this, attribute_or_empty("list"_atom));
  return named && named->is_html("datalist"_atom) ? named : nullptr;
}

void HTMLInputElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  TextControl::attribute_changed(name, old_value, value);
  if (name == "type"_atom) {
    change_type(parse_input_type(attribute_or_empty(name)));
  } else if (name == "checked"_atom) {
    if (!is_checkedness_dirty_) change_checkedness(value != nullptr);
  } else if (name == "name"_atom || name == "form"_atom) {
    change_checkedness(checked());
  } else if (name == "value"_atom) {
    if (!dirty_value_) did_change_value();
  } else if (dirty_value_ && is_one_of(name, {"min", "max", "step", "multiple"})) {
    store_value(*dirty_value_);
  }
}

// https://html.spec.whatwg.org/#input-type-change
void HTMLInputElement::change_type(InputType type) {
  if (!has_text_selection()) reset_selection();
  if (std::exchange(type_, type) == type) return;
  files_ = nullptr;
  if (std::optional<std::string> kept = std::exchange(dirty_value_, std::nullopt)) {
    if (has_own_value(type))
      store_value(std::move(*kept));
    else if (type != InputType::File && !kept->empty())
      set_attribute("value"_atom, std::move(*kept));
  }
  did_change_value();
  change_checkedness(checked());
}

void HTMLInputElement::inserted(Node& parent) {
  TextControl::inserted(parent);
  if (is_connected() || form()) change_checkedness(checked());
}

void HTMLInputElement::cloned(Node& copy, bool subtree) const {
  auto& input = static_cast<HTMLInputElement&>(copy);
  input.dirty_value_ = dirty_value_;
  input.is_checkedness_dirty_ = is_checkedness_dirty_;
  input.set_state(ElementState::Checked, checked());
  input.set_indeterminate(indeterminate());
}

void HTMLInputElement::set_checked(bool checked) {
  is_checkedness_dirty_ = true;
  change_checkedness(checked);
}

void HTMLInputElement::change_checkedness(bool checked) {
  set_state(ElementState::Checked, checked);
  if (!checked || type_ != InputType::Radio) return;
  for (HTMLInputElement* radio : radio_group()) radio->set_state(ElementState::Checked, radio == this);
}

std::vector<HTMLInputElement*> HTMLInputElement::radio_group() const {
  if (name().empty()) return {const_cast<HTMLInputElement*>(this)};
  std::vector<HTMLInputElement*> group;
  const Element* owner = form();
  Node& scope = owner ? control_scope(*owner) : root();
  for (Node* node = &scope; node; node = next_in_tree(*node, &scope)) {
    auto* input = node->is_html("input"_atom) ? static_cast<HTMLInputElement*>(node) : nullptr;
    if (input && input->type_ == InputType::Radio && input->name() == name() && input->form() == owner)
      group.push_back(input);
  }
  return group;
}

HTMLInputElement* HTMLInputElement::checked_radio_in_group() const {
  for (HTMLInputElement* radio : radio_group())
    if (radio->checked()) return radio;
  return nullptr;
}

void HTMLInputElement::reset_control() {
  dirty_value_.reset();
  files_ = nullptr;
  did_change_value();
  is_checkedness_dirty_ = false;
  change_checkedness(has_attribute("checked"_atom));
}

void HTMLInputElement::append_entries(FormEntries& entries, std::string_view encoding) const {
  if (type_ == InputType::Reset || type_ == InputType::Button || (is_checkable(type_) && !checked())) return;
  if (type_ == InputType::Image) {
    for (const char axis : {'x', 'y'})
      entries.push_back({concat(name(), name().empty() ? "" : ".", axis), "0"});
  } else if (type_ == InputType::File) {
    // With no file chosen there is still one entry.
    for (uint32_t i = 0; !name().empty() && i < std::max(files()->length(), 1U); ++i)
      entries.push_back({.name = std::string(name()), .is_file = true, .file = files()->item(i)});
  } else if (type_ == InputType::Hidden && equals_ignoring_case(name(), "_charset_")) {
    append_named_entry(entries, std::string(encoding));
  } else if (is_textual(type_) || type_ == InputType::Hidden || type_ == InputType::Submit) {
    append_text_entry(entries,
                      type_ == InputType::Submit && !has_attribute("value"_atom) ? "Submit" : value());
  } else {
    append_named_entry(entries, value());
  }
}

void HTMLInputElement::before_activation() {
  was_checked_ = checked();
  was_indeterminate_ = indeterminate();
  if (type_ == InputType::Checkbox) {
    set_checked(!checked());
    set_indeterminate(false);
  } else if (type_ == InputType::Radio) {
    previously_checked_radio_ = checked_radio_in_group();
    set_checked(true);
  }
}

void HTMLInputElement::activation_cancelled() {
  if (!is_checkable(type_)) return;
  set_checked(was_checked_);
  set_indeterminate(was_indeterminate_);
  HTMLInputElement* previous = std::exchange(previously_checked_radio_, nullptr);
  if (previous && std::ranges::contains(radio_group(), previous)) previous->set_checked(true);
}

// https://html.spec.whatwg.org/#input-activation-behavior
void HTMLInputElement::activate(Event& event) {
  previously_checked_radio_ = nullptr;
  if (is_checkable(type_)) {
    if (!is_connected() || checked() == was_checked_) return;
    fire_event(*this, "input"_atom, EventFlags::Bubbles | EventFlags::Composed);
    fire_event(*this, "change"_atom, EventFlags::Bubbles);
    return;
  }
  if (type_ == InputType::File) return open_file_chooser(*this);
  auto* owner = static_cast<HTMLFormElement*>(form());
  if (!owner || is_disabled(*this)) return;
  if (is_submit_button()) owner->submit_with_checks(this);
  if (type_ == InputType::Reset) owner->reset();
}

void HTMLInputElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, files_, previously_checked_radio_);
  TextControl::Trace(visitor);
}

}  // namespace skiff::web
