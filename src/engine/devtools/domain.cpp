#include "engine/devtools/domain.h"

#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"

namespace skiff::devtools {

Domain::Domain(Session& session) : session_(session) { page().add_observer(*this); }
Domain::~Domain() { page().remove_observer(*this); }

page::Page& Domain::page() const { return session_.page; }

void Domain::emit(std::string_view method, const Json& params) const {
  if (is_enabled_) send_event(session_.id, method, params);
}

Result<page::Frame*> Domain::frame_of(const Command& command) const {
  if (!command.params.contains("frameId")) return &page().main_frame();
  page::Frame* frame = page().find_frame(TRY(command.string("frameId")));
  if (!frame) return fail("No frame for given id found");
  return frame;
}

double timestamp() { return runtime::page_time_ms() / 1000; }

}  // namespace skiff::devtools
