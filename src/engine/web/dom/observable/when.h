#pragma once

#include "engine/js/script_library.h"
#include "engine/web/dom/event_target.h"
#include "idl/observable_event_listener_options.h"

namespace skiff::web {

// https://wicg.github.io/observable/#dom-eventtarget-when
inline Result<js::Local> when(EventTarget& target, std::string_view type,
                              const ObservableEventListenerOptions& options) {
  return js::call_script_export("observable.js", "when", target, type, options.capture, options.passive);
}

}  // namespace skiff::web
