#include "engine/web/html/forms/form_collections.h"

#include "engine/web/html/forms/html_input_element.h"

namespace skiff::web {

namespace {

HTMLInputElement* as_radio(Element* element) {
  auto* input = js::downcast<HTMLInputElement>(element);
  return input && input->input_type() == InputType::Radio ? input : nullptr;
}

}  // namespace

std::string RadioNodeList::value() const {
  for (const auto& element : elements().all())
    if (const HTMLInputElement* radio = as_radio(element); radio && radio->checked()) return radio->value();
  return "";
}

void RadioNodeList::set_value(std::string_view value) const {
  for (const auto& element : elements().all()) {
    HTMLInputElement* radio = as_radio(element);
    if (!radio || radio->value() != value) continue;
    radio->set_checked(true);
    return;
  }
}

js::Wrappable* HTMLFormControlsCollection::named_item(const std::string& name) const {
  const auto has_name = [&name](const auto& element) { return has_id_or_name(*element, name); };
  const auto count = std::ranges::count_if(elements().all(), has_name);
  if (count <= 1) return count == 0 ? nullptr : HTMLCollection::named_item(name);

  // The form keeps this collection alive, and the list keeps the form.
  Node& form = elements().root();
  const auto collect = [this, name](LiveElements::Items& items) {
    for (const auto& element : elements().all())
      if (has_id_or_name(*element, name)) items.push_back(element);
  };
  return &cached_collection<RadioNodeList>(
      form, concat("named ", name), [&] { return LiveElements::collected(form, collect); },
      CollectionCache::Lifetime::WhileHeld);
}

}  // namespace skiff::web
