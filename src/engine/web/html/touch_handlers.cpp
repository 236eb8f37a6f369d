#include "engine/web/html/touch_handlers.h"

#include "base/strings.h"
#include "engine/js/embedder.h"
#include "engine/js/promise.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/elements/foreign_elements.h"
#include "engine/web/html/elements/html_element.h"
#include "engine/web/html/event_handlers.h"

namespace skiff::web {

void add_touch_handlers(js::Realm& realm) {
  const js::RealmScope scope(realm);
  const std::array holders{realm.context()->Global(), realm.prototype(Document::interface_spec),
                           realm.prototype(HTMLElement::interface_spec),
                           realm.prototype(SVGElement::interface_spec)};
  for (const char* type : {"touchstart", "touchmove", "touchend", "touchcancel"}) {
    // It is the setter when it is given a value.
    const v8::Local<v8::Function> accessor = js::make_function([type](const auto& info) -> Result<js::Local> {
      js::Realm& own = js::Realm::current();
      auto* target = js::unwrap_as<EventTarget>(info.This());
      if (!target ||
          !js::embedder().may_access(own, (target->home_realm() ? *target->home_realm() : own).global()))
        return fail(JsError::Type, "Illegal invocation");
      if (info.Length() == 0) return event_handler(*target, Atom(type));
      set_event_handler(*target, Atom(type), info[0]);
      return {};
    });
    for (const v8::Local<v8::Object> holder : holders)
      holder->SetAccessorProperty(js::to_js_name(concat("on", type)), accessor, accessor);
  }
}

}  // namespace skiff::web
