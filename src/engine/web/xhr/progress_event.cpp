#include "engine/web/xhr/progress_event.h"

#include "idl/progress_event_init.h"

namespace skiff::web {

ProgressEvent::ProgressEvent(Atom type, const ProgressEventInit& init)
    : Event(type, event_flags(init)),
      length_computable_(init.length_computable),
      loaded_(init.loaded),
      total_(init.total) {}

ProgressEvent* ProgressEvent::create(std::string_view type, const ProgressEventInit& init) {
  return js::make<ProgressEvent>(Atom(type), init);
}

void fire_progress_event(EventTarget& target, Atom type, size_t loaded, size_t total) {
  if (!target.has_listeners(type)) return;
  ProgressEventInit init;
  init.length_computable = total != 0;
  init.loaded = static_cast<double>(loaded);
  init.total = static_cast<double>(total);
  fire_event(target, *js::make<ProgressEvent>(type, init));
}

}  // namespace skiff::web
