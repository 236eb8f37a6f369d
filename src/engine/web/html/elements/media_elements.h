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
};

class HTMLVideoElement final : public HTMLMediaElement {
  SKIFF_INTERFACE(HTMLVideoElement);

 public:
  using HTMLMediaElement::HTMLMediaElement;
};

class HTMLAudioElement final : public HTMLMediaElement {
  SKIFF_INTERFACE(HTMLAudioElement);

 public:
  using HTMLMediaElement::HTMLMediaElement;
  static Element* create_audio(std::optional<std::string> source);
};

}  // namespace skiff::web
