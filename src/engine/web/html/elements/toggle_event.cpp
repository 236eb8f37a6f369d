#include "engine/web/html/elements/toggle_event.h"

#include "engine/web/html/elements/html_element_api.h"
#include "idl/toggle_event_init.h"

namespace skiff::web {

namespace {

struct PendingToggle final : js::Cell {
  std::optional<bool> was_open;
  uint32_t latest = 0;
};

const char* state_name(bool open) { return open ? "open" : "closed"; }

}  // namespace

ToggleEvent* ToggleEvent::create(std::string_view type, const ToggleEventInit& init) {
  return js::make<ToggleEvent>(Atom(type), event_flags(init), init.old_state, init.new_state);
}

bool fire_before_toggle(Element& element, bool opening) {
  const EventFlags flags = opening ? EventFlags::Cancelable : EventFlags::None;
  return fire_event(
      element, *js::make<ToggleEvent>("beforetoggle"_atom, flags, state_name(!opening), state_name(opening)));
}

void queue_toggle_event(Element& element, bool opening) {
  auto& pending = element.supplement<PendingToggle>();
  if (!pending.was_open) pending.was_open = !opening;
  queue_element_task(element, [&element, &pending, opening, number = ++pending.latest] {
    if (number != pending.latest) return;
    const bool was_open = std::exchange(pending.was_open, std::nullopt).value_or(false);
    fire_event(element, *js::make<ToggleEvent>("toggle"_atom, EventFlags::None, state_name(was_open),
                                               state_name(opening)));
  });
}

}  // namespace skiff::web
