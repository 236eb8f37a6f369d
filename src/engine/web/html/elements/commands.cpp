#include "engine/web/html/elements/commands.h"

#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/elements/element_reflection.h"
#include "engine/web/html/elements/html_dialog_element.h"
#include "engine/web/html/elements/popover.h"
#include "engine/web/html/elements/reflection.h"
#include "idl/command_event_init.h"
#include "idl/toggle_popover_options.h"

namespace skiff::web {

namespace {

void run_dialog_command(HTMLDialogElement& dialog, std::string_view name, const Element& button) {
  const std::string* value = button.attribute("value"_atom);
  const auto result = value ? std::optional(*value) : std::nullopt;
  if (name == "close") dialog.close(result);
  if (name == "request-close") dialog.request_close(result);
  if (name == "show-modal" && !dialog.has_attribute("open"_atom)) std::ignore = dialog.show_modal();
}

}  // namespace

CommandEvent* CommandEvent::create(std::string_view type, const CommandEventInit& init) {
  return js::make<CommandEvent>(Atom(type), event_flags(init), init.command, init.source);
}

Node* CommandEvent::source() const {
  return source_ ? &retarget(*source_, current_target() ? current_target()->as_node() : nullptr) : nullptr;
}

void CommandEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, source_);
  Event::Trace(visitor);
}

std::string_view command(const Element& button) {
  if (const std::string_view custom = button.attribute_or_empty("command"_atom); custom.starts_with("--"))
    return custom;
  return reflect::get_keyword(
      button, "command"_atom,
      {"toggle-popover", "show-popover", "hide-popover", "close", "request-close", "show-modal"});
}

bool activate_command(Element& button) {
  Element* target = reflected_element(button, "commandfor"_atom, button);
  if (!target) return false;
  const std::string name(command(button));
  const bool is_custom = name.starts_with("--");
  const bool is_for_popover = !is_custom && name.ends_with("-popover");
  auto* dialog = js::downcast<HTMLDialogElement>(target);
  if (name.empty() || !(is_custom || (is_for_popover ? target->is_html_element() : dialog != nullptr)))
    return true;

  auto* event = js::make<CommandEvent>("command"_atom, EventFlags::Cancelable, name, &button);
  if (!fire_event(*target, *event) || !target->is_connected() || is_custom) return true;
  if (!is_for_popover) {
    run_dialog_command(*dialog, name, button);
    return true;
  }
  TogglePopoverOptions options{};
  options.source = js::downcast<HTMLElement>(&button);
  if (name != "toggle-popover") options.force = name == "show-popover";
  std::ignore = toggle_popover(*target, options);
  return true;
}

}  // namespace skiff::web
