#include "engine/web/permissions/permissions.h"

#include "engine/js/errors.h"
#include "engine/js/from_js.h"
#include "engine/runtime/host_services.h"

namespace skiff::web {

Result<std::string> permission_state(const GlobalScope& global, std::string_view name) {
  const Result<Json> reply = runtime::call_host_and_wait(
      "permissions.query", {{"origin", global.origin().serialize()}, {"name", name}});
  if (!reply) return fail(JsError::Type, reply.error().message);
  return (*reply)["state"].string();
}

void PermissionStatus::change_to(std::string state) {
  if (state == state_) return;
  state_ = std::move(state);
  fire_event(*this, "change"_atom);
}

Result<js::Promise*> Permissions::query(v8::Local<v8::Object> descriptor) {
  std::string name = TRY(js::to_string(TRY(js::get_property(descriptor, "name"))));
  std::string state = TRY(permission_state(*global_, name));
  auto* status = js::make<PermissionStatus>(std::move(name), std::move(state));
  statuses_.emplace_back(status);
  return js::resolved_promise(status);
}

void Permissions::refresh() {
  if (statuses_.empty()) return;
  global_->queue_task([self = js::Persistent<Permissions>(this)] {
    for (PermissionStatus* status : js::RootedVector<PermissionStatus>(self->statuses_))
      status->change_to(permission_state(*self->global_, status->name()).value_or(status->state()));
  });
}

void Permissions::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, statuses_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
