#include "engine/web/css/cssom/media_query_list.h"

#include "base/strings.h"
#include "engine/web/css/cssom/conditions.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/html/device.h"
#include "engine/web/html/rendering_step.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/document_layout.h"
#include "idl/add_event_listener_options.h"

namespace skiff::web {
namespace {

struct WatchedLists final : js::Cell {
  std::vector<js::Member<MediaQueryList>> lists;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, lists); }
};

}  // namespace

MediaQueryList::MediaQueryList(Document& document, std::string_view text)
    : document_(&document), queries_(css::parse_media_queries(css::TokenList(text).stream())) {}

std::string MediaQueryList::media() const { return join(queries_, ", "); }
bool MediaQueryList::matches() const {
  const layout::Size size = layout::viewport_size(*document_);
  return css::matches_media(queries_, {size.width, size.height, emulated_device_of(*document_)});
}

void MediaQueryList::add_listener(js::Callback* callback) {
  add_event_listener(*this, "change", callback, false);
}
void MediaQueryList::remove_listener(js::Callback* callback) {
  remove_event_listener(*this, "change", callback, false);
}

void MediaQueryList::listener_added(Atom) {
  if (matched_) return;
  matched_ = matches();
  layout::watch_frame_size(*document_);
  document_->supplement<WatchedLists>().lists.emplace_back(this);
}

void MediaQueryList::fire_if_changed() {
  MediaQueryListEventInit init;
  init.media = media();
  init.matches = matches();
  if (std::exchange(matched_, init.matches) != init.matches)
    fire_event(*this, *MediaQueryListEvent::create("change", init));
}

void MediaQueryList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, document_);
  EventTarget::Trace(visitor);
}

MediaQueryList* match_media(Window& window, std::string_view text) {
  return js::make<MediaQueryList>(window.document(), text);
}

void report_media_changes(Document& document) {
  if (!document.window() || !document.find_supplement<WatchedLists>()) return;
  RenderingStep::of(*document.window())
      .request(RenderingStep::Phase::Events, [held = js::Persistent<Document>(&document)] {
        for (MediaQueryList* list : js::RootedVector<MediaQueryList>(held->supplement<WatchedLists>().lists))
          list->fire_if_changed();
      });
}

}  // namespace skiff::web
