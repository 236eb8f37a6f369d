#include "engine/web/html/forms/html_button_element.h"

#include "engine/web/html/elements/commands.h"
#include "engine/web/html/elements/popover.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/forms/html_form_element.h"

namespace skiff::web {

std::string_view HTMLButtonElement::type() const {
  const bool is_plain = has_attribute("command"_atom) || has_attribute("commandfor"_atom) ||
                        (parent_node() && parent_node()->is_html("select"_atom));
  const std::string_view automatic = is_plain ? "button" : "submit";
  return reflect::get_keyword(*this, "type"_atom, {"submit", "reset", "button"}, automatic, automatic);
}

void HTMLButtonElement::append_entries(FormEntries& entries, std::string_view encoding) const {
  if (is_submit_button()) append_named_entry(entries, std::string(attribute_or_empty("value"_atom)));
}

void HTMLButtonElement::activate(Event& event) {
  auto* owner = static_cast<HTMLFormElement*>(form());
  if (is_disabled(*this)) return;
  if (owner && is_submit_button())
    owner->submit_with_checks(this);
  else if (owner && type() == "reset")
    owner->reset();
  else if (owner && reflect::get_keyword(*this, "type"_atom, {"button"}).empty())
    return;
  else if (!activate_command(*this))
    activate_popover_target(*this);
}

}  // namespace skiff::web
