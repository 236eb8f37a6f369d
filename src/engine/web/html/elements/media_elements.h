#pragma once

#include "engine/js/promise.h"
#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// The engine has no codecs, so media stays paused and playing is refused.
// https://html.spec.whatwg.org/#media-elements
class HTMLMediaElement : public HTMLElement {
  SKIFF_INTERFACE(HTMLMediaElement);

 public:
  using HTMLElement::HTMLElement;

  static std::string_view can_play_type(std::string_view type) { return ""; }
  static bool paused() { return true; }
  static uint16_t ready_state() { return 0; }
  static Result<js::Promise*> play() { return fail(DomError::NotSupported, "this engine plays no media"); }
  static void pause() {}
  static bool ended() { return false; }
  static bool seeking() { return false; }
  static double duration() { return std::numeric_limits<double>::quiet_NaN(); }
  static uint16_t network_state() { return 0; }
  static std::string_view current_src() { return ""; }
  void load() { playback_rate_ = 1; }

  double current_time() const { return start_time_; }
  void set_current_time(double seconds) { start_time_ = seconds; }
  double volume() const { return volume_; }
  Result<void> set_volume(double volume);
  bool muted() const { return is_muted_.value_or(has_attribute("muted"_atom)); }
  void set_muted(bool is_muted);
  double playback_rate() const { return playback_rate_; }
  void set_playback_rate(double rate);

 private:
  void queue_event(Atom type);

  double start_time_ = 0;
  double volume_ = 1;
  double playback_rate_ = 1;
  std::optional<bool> is_muted_;
};

class HTMLVideoElement final : public HTMLMediaElement {
  SKIFF_INTERFACE(HTMLVideoElement);

 public:
  using HTMLMediaElement::HTMLMediaElement;
  static uint32_t video_width() { return 0; }
  static uint32_t video_height() { return 0; }
};

class HTMLAudioElement final : public HTMLMediaElement {
  SKIFF_INTERFACE(HTMLAudioElement);

 public:
  using HTMLMediaElement::HTMLMediaElement;
  static Element* create_audio(std::optional<std::string> source);
};

}  // namespace skiff::web
