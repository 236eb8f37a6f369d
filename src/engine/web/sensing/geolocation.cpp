#include "engine/web/sensing/geolocation.h"

#include "engine/runtime/clock.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/permissions/permissions.h"

namespace skiff::web {

struct Geolocation::Request final : js::Cell {
  js::Member<js::Callback> on_position;
  js::Member<js::Callback> on_error;
  bool repeats = false;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, on_position, on_error); }
};

void Geolocation::get_current_position(js::Callback* on_position, js::Callback* on_error,
                                       const PositionOptions&) {
  add(on_position, on_error, /*repeats=*/false);
}

int32_t Geolocation::watch_position(js::Callback* on_position, js::Callback* on_error,
                                    const PositionOptions&) {
  return add(on_position, on_error, /*repeats=*/true);
}

int32_t Geolocation::add(js::Callback* on_position, js::Callback* on_error, bool repeats) {
  auto* request = js::make<Request>();
  request->on_position = on_position;
  request->on_error = on_error;
  request->repeats = repeats;
  requests_[++last_id_] = request;
  answer_soon(last_id_);
  return last_id_;
}

void Geolocation::tell_watchers() {
  for (const auto& [id, request] : requests_) answer_soon(id);
}

void Geolocation::answer_soon(int32_t id) {
  // The task keeps the global alive, and so this.
  global_->queue_task([this, id] {
    if (!requests_.contains(id)) return;
    const auto& request = static_cast<const Request&>(*requests_.at(id));
    const bool is_denied = !global_->origin().is_potentially_trustworthy() ||
                           permission_state(*global_, "geolocation") != "granted";
    if (is_denied || !request.repeats) requests_.erase(id);
    const std::optional<Device::Position> position = device_of(*global_->associated_document()).position;
    if (position && !is_denied) {
      request.on_position->call_and_report(
          js::undefined, js::make<GeolocationPosition>(js::make<GeolocationCoordinates>(*position),
                                                       std::floor(runtime::page_wall_time_ms())));
    } else if (request.on_error) {
      request.on_error->call_and_report(js::undefined, js::make<GeolocationPositionError>(is_denied));
    }
  });
}

js::Realm* Geolocation::home_realm() const { return global_->home_realm(); }

void Geolocation::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, requests_);
  Wrappable::Trace(visitor);
}

Geolocation& geolocation(Navigator& navigator) { return navigator.global_scope().supplement<Geolocation>(); }

}  // namespace skiff::web
