#include "engine/web/css/cssom/font_face_set.h"

#include "engine/web/layout/text/web_fonts.h"

namespace skiff::web {

std::string_view FontFaceSet::status() const {
  return layout::is_loading_web_fonts(*document_) ? "loading" : "loaded";
}

js::Promise* FontFaceSet::ready() {
  if (ready_ && (ready_->is_pending() || !layout::is_loading_web_fonts(*document_))) return ready_;
  ready_ = js::make<js::Promise>();
  layout::when_web_fonts_settle(
      *document_, [self = js::Persistent<FontFaceSet>(this)] { self->ready_->resolve(self.Get()); });
  return ready_;
}

void FontFaceSet::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_, ready_);
  EventTarget::Trace(visitor);
}

}  // namespace skiff::web
