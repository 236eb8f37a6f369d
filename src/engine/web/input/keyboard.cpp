#include "engine/web/input/keyboard.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/navigable.h"
#include "engine/web/input/commands.h"
#include "engine/web/input/editing.h"
#include "engine/web/input/key_actions.h"
#include "engine/web/input/modifiers.h"
#include "engine/web/input/mouse.h"
#include "engine/web/uievents/keyboard_event.h"
#include "idl/keyboard_event_init.h"

namespace skiff::web {
namespace {

// The focused element, else the body, of the innermost focused frame.
Element* key_target(Document& document) {
  const auto* iframe = js::downcast<HTMLIFrameElement>(document.focused_element.Get());
  if (iframe && iframe->content_frame()) return key_target(iframe->content_frame()->document());
  if (document.focused_element) return document.focused_element;
  return document.body() ? document.body() : document.document_element();
}

// Null if it was cancelled; else whatever has the focus afterwards.
Element* fire_key_event(Document& top, std::string_view type, const KeyInput& input) {
  Element* target = key_target(top);
  if (!target) return nullptr;
  KeyboardEventInit init;
  init_user_event(init, target->document().window(), input.modifiers);
  init.key = input.key;
  init.code = input.code;
  init.location = input.location;
  init.repeat = input.repeats;
  init.key_code = input.key_code;
  if (type == "keypress") init.key_code = init.char_code = to_utf16(input.text).front();
  return fire_event(*target, *KeyboardEvent::create(type, init)) ? key_target(top) : nullptr;
}

// Default actions go by the name, which a driver may leave out and give only the code.
KeyInput with_name(KeyInput input) {
  constexpr auto names = std::to_array<std::pair<uint32_t, std::string_view>>({{8, "Backspace"},
                                                                               {9, "Tab"},
                                                                               {13, "Enter"},
                                                                               {27, "Escape"},
                                                                               {32, " "},
                                                                               {33, "PageUp"},
                                                                               {34, "PageDown"},
                                                                               {35, "End"},
                                                                               {36, "Home"},
                                                                               {37, "ArrowLeft"},
                                                                               {38, "ArrowUp"},
                                                                               {39, "ArrowRight"},
                                                                               {40, "ArrowDown"},
                                                                               {46, "Delete"}});
  if (!input.key.empty()) return input;
  if (is_ascii_upper(input.key_code)) input.key = static_cast<char>(input.key_code);
  for (const auto& [code, name] : names)
    if (code == input.key_code) input.key = name;
  return input;
}

bool run_commands(Element& target, const KeyInput& input) {
  bool has_run = false;
  for (const std::string& command : input.commands) has_run |= run_user_command(target.document(), command);
  return has_run;
}

}  // namespace

void press_key(Document& top, const KeyInput& input) {
  if (input.key == "Escape" && Mouse::of(top).drag()) return Mouse::of(top).cancel_drag();
  Element* target = fire_key_event(top, "keydown", input);
  if (target && !run_commands(*target, input) && !act_on_key_down(*target, with_name(input)))
    type_key(top, input);
}

void type_key(Document& top, const KeyInput& input) {
  if (input.text.empty() || (input.modifiers & (Control | Meta))) return;
  if (Element* target = fire_key_event(top, "keypress", input)) act_on_key_press(*target, input);
}

void release_key(Document& top, const KeyInput& input) {
  if (Element* target = fire_key_event(top, "keyup", input)) act_on_key_up(*target, with_name(input));
}

void type_text(Document& top, std::string_view text) {
  if (Element* target = key_target(top)) perform_edit(*target, {"insertText", text});
}

}  // namespace skiff::web
