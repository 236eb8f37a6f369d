#include "engine/web/html/elements/media_elements.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

void HTMLMediaElement::queue_event(Atom type) {
  document().global_scope().queue_task(
      [self = js::Persistent<Element>(this), type] { fire_event(*self, type); });
}

Result<void> HTMLMediaElement::set_volume(double volume) {
  if (volume < 0 || volume > 1) return fail(DomError::IndexSize, "the volume must be from 0 to 1");
  if (std::exchange(volume_, volume) != volume) queue_event("volumechange"_atom);
  return {};
}

void HTMLMediaElement::set_muted(bool is_muted) {
  if (is_muted != muted()) queue_event("volumechange"_atom);
  is_muted_ = is_muted;
}

void HTMLMediaElement::set_playback_rate(double rate) {
  if (std::exchange(playback_rate_, rate) != rate) queue_event("ratechange"_atom);
}

Element* HTMLAudioElement::create_audio(std::optional<std::string> source) {
  Element* audio = create_html_element(*GlobalScope::current().associated_document(), "audio"_atom);
  audio->set_attribute("preload"_atom, "auto");
  if (source) audio->set_attribute("src"_atom, std::move(*source));
  return audio;
}

}  // namespace skiff::web
