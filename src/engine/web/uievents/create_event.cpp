#include "engine/web/uievents/create_event.h"

#include "base/strings.h"
#include "engine/web/dom/custom_event.h"
#include "engine/web/html/before_unload_event.h"
#include "engine/web/html/history_events.h"
#include "engine/web/html/message_event.h"
#include "engine/web/storage/storage_event.h"
#include "engine/web/uievents/keyboard_event.h"
#include "engine/web/uievents/mouse_event.h"
#include "engine/web/uievents/transfer_events.h"
#include "idl/composition_event_init.h"
#include "idl/focus_event_init.h"
#include "idl/keyboard_event_init.h"
#include "idl/message_event_init.h"
#include "idl/mouse_event_init.h"
#include "idl/storage_event_init.h"

namespace skiff::web {

namespace {

Event* make_blank_event(std::string_view name) {
  if (is_one_of(name, {"event", "events", "htmlevents", "svgevents"})) return js::make<Event>(Atom());
  if (name == "customevent") return js::make<CustomEvent>(Atom());
  if (is_one_of(name, {"uievent", "uievents"})) return UIEvent::create("", {});
  if (is_one_of(name, {"mouseevent", "mouseevents"})) return MouseEvent::create("", {});
  if (name == "keyboardevent") return KeyboardEvent::create("", {});
  if (name == "focusevent") return FocusEvent::create("", {});
  if (name == "compositionevent") return CompositionEvent::create("", {});
  if (name == "hashchangeevent") return HashChangeEvent::create("", {});
  if (name == "messageevent") return MessageEvent::create("", {});
  if (name == "beforeunloadevent") return js::make<BeforeUnloadEvent>(Atom());
  if (name == "dragevent") return DragEvent::create("", {});
  if (name == "storageevent") return StorageEvent::create("", {});
  return nullptr;
}

}  // namespace

Result<Event*> create_event(const Document& document, std::string_view interface) {
  Event* event = make_blank_event(to_ascii_lower(interface));
  if (!event) return fail(DomError::NotSupported, concat("createEvent does not know '", interface, "'"));
  event->mark_uninitialized();
  return event;
}

}  // namespace skiff::web
