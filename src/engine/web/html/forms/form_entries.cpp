#include "engine/web/html/forms/form_entries.h"

#include "base/unicode.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/element_internals.h"
#include "engine/web/html/forms/form_control.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web {

FormEntries collect_form_entries(const Element& form, const Element* submitter, std::string_view encoding) {
  js::RootedVector<Element> elements;
  collect_form_controls(form, elements);
  FormEntries entries;
  for (const Element* element : elements) {
    if (is_disabled(*element) || find_ancestor(*element, "datalist"_atom)) continue;
    if (const FormControl* control = as_form_control(*element)) {
      if (!control->is_submit_button() || control == submitter) control->append_entries(entries, encoding);
    } else if (const auto* internals = element->find_supplement<ElementInternals>()) {
      internals->append_entries(entries);
    }
  }
  for (FormEntry& entry : entries) {
    entry.name = to_scalar_values(std::move(entry.name));
    entry.value = to_scalar_values(std::move(entry.value));
  }
  return entries;
}

}  // namespace skiff::web
