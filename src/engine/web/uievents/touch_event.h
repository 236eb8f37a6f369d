#pragma once

#include "engine/web/uievents/ui_event.h"

// https://w3c.github.io/touch-events/
namespace skiff::web {

struct TouchEventInit;
struct TouchInit;

class Touch final : public js::Wrappable {
  SKIFF_INTERFACE(Touch);

 public:
  explicit Touch(const TouchInit& init);
  static Touch* create(const TouchInit& init) { return js::make<Touch>(init); }

  int32_t identifier() const { return identifier_; }
  EventTarget* target() const { return target_; }
  double screen_x() const { return screen_.first; }
  double screen_y() const { return screen_.second; }
  double client_x() const { return client_.first; }
  double client_y() const { return client_.second; }
  double page_x() const { return page_.first; }
  double page_y() const { return page_.second; }
  double radius_x() const { return radius_.first; }
  double radius_y() const { return radius_.second; }
  double rotation_angle() const { return rotation_angle_; }
  double force() const { return force_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  int32_t identifier_;
  js::Member<EventTarget> target_;
  std::pair<double, double> screen_;
  std::pair<double, double> client_;
  std::pair<double, double> page_;
  std::pair<double, double> radius_;
  double rotation_angle_;
  double force_;
};

class TouchList final : public js::Wrappable {
  SKIFF_INTERFACE(TouchList);

 public:
  explicit TouchList(const std::vector<Touch*>& touches) : touches_(touches.begin(), touches.end()) {}

  uint32_t length() const { return touches_.size(); }
  Touch* item(uint32_t index) const { return index < length() ? touches_[index].Get() : nullptr; }

  void Trace(js::Visitor* visitor) const override;

 private:
  std::vector<js::Member<Touch>> touches_;
};

class TouchEvent final : public EventWithModifiers {
  SKIFF_INTERFACE(TouchEvent);

 public:
  TouchEvent(std::string_view type, const TouchEventInit& init);
  static TouchEvent* create(std::string_view type, const TouchEventInit& init) {
    return js::make<TouchEvent>(type, init);
  }

  TouchList& touches() const { return *touches_; }
  TouchList& target_touches() const { return *target_touches_; }
  TouchList& changed_touches() const { return *changed_touches_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<TouchList> touches_;
  js::Member<TouchList> target_touches_;
  js::Member<TouchList> changed_touches_;
};

}  // namespace skiff::web
