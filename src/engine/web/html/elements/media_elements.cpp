#include "engine/web/html/elements/media_elements.h"

#include "engine/web/dom/element_factory.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

Element* HTMLAudioElement::create_audio(std::optional<std::string> source) {
  Element* audio = create_html_element(*GlobalScope::current().associated_document(), "audio"_atom);
  audio->set_attribute("preload"_atom, "auto");
  if (source) audio->set_attribute("src"_atom, std::move(*source));
  return audio;
}

}  // namespace skiff::web
