#pragma once

#include <map>

#include "engine/js/callback.h"
#include "engine/web/html/device.h"
#include "engine/web/html/navigator.h"

// Only a client knows where the device is. https://w3c.github.io/geolocation/
namespace skiff::web {

struct PositionOptions;

class GeolocationCoordinates final : public js::Wrappable {
  SKIFF_INTERFACE(GeolocationCoordinates);

 public:
  explicit GeolocationCoordinates(const Device::Position& position) : position_(position) {}

  double latitude() const { return position_.latitude; }
  double longitude() const { return position_.longitude; }
  double accuracy() const { return position_.accuracy; }
  std::optional<double> altitude() const { return position_.altitude; }
  std::optional<double> altitude_accuracy() const { return position_.altitude_accuracy; }
  std::optional<double> heading() const { return position_.heading; }
  std::optional<double> speed() const { return position_.speed; }

 private:
  Device::Position position_;
};

class GeolocationPosition final : public js::Wrappable {
  SKIFF_INTERFACE(GeolocationPosition);

 public:
  GeolocationPosition(GeolocationCoordinates* coords, double timestamp)
      : coords_(coords), timestamp_(timestamp) {}

  GeolocationCoordinates& coords() const { return *coords_; }
  double timestamp() const { return timestamp_; }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, coords_);
    Wrappable::Trace(visitor);
  }

 private:
  js::Member<GeolocationCoordinates> coords_;
  double timestamp_;
};

class GeolocationPositionError final : public js::Wrappable {
  SKIFF_INTERFACE(GeolocationPositionError);

 public:
  explicit GeolocationPositionError(bool is_denied) : is_denied_(is_denied) {}

  uint16_t code() const { return is_denied_ ? 1 : 2; }
  std::string_view message() const { return is_denied_ ? "User denied Geolocation" : ""; }

 private:
  bool is_denied_;
};

class Geolocation final : public js::Wrappable {
  SKIFF_INTERFACE(Geolocation);

 public:
  explicit Geolocation(GlobalScope& global) : global_(&global) {}

  void get_current_position(js::Callback* on_position, js::Callback* on_error,
                            const PositionOptions& options);
  int32_t watch_position(js::Callback* on_position, js::Callback* on_error, const PositionOptions& options);
  void clear_watch(int32_t id) { requests_.erase(id); }

  void tell_watchers();

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  struct Request;

  int32_t add(js::Callback* on_position, js::Callback* on_error, bool repeats);
  void answer_soon(int32_t id);

  js::Member<GlobalScope> global_;
  std::map<int32_t, js::Member<js::Cell>> requests_;
  int32_t last_id_ = 0;
};

Geolocation& geolocation(Navigator& navigator);

}  // namespace skiff::web
