#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/event.h"
#include "idl/media_query_list_event_init.h"

// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
namespace skiff::web {

class Document;
class Window;

class MediaQueryList final : public EventTarget {
  SKIFF_INTERFACE(MediaQueryList);

 public:
  MediaQueryList(Document& document, std::string_view text);

  std::string media() const;
  bool matches() const;
  void add_listener(js::Callback* callback);
  void remove_listener(js::Callback* callback);

  void listener_added(Atom type) override;
  void fire_if_changed();
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Document> document_;
  std::vector<std::string> queries_;
  // Unknown until someone listens.
  std::optional<bool> matched_;
};

class MediaQueryListEvent final : public Event {
  SKIFF_INTERFACE(MediaQueryListEvent);

 public:
  MediaQueryListEvent(std::string_view type, const MediaQueryListEventInit& init)
      : Event(Atom(type), event_flags(init)), media_(init.media), matches_(init.matches) {}
  static MediaQueryListEvent* create(std::string_view type, const MediaQueryListEventInit& init) {
    return js::make<MediaQueryListEvent>(type, init);
  }

  const std::string& media() const { return media_; }
  bool matches() const { return matches_; }

 private:
  std::string media_;
  bool matches_;
};

MediaQueryList* match_media(Window& window, std::string_view text);
// In the next rendering step, fires `change` at the lists whose answer is another.
void report_media_changes(Document& document);

}  // namespace skiff::web
