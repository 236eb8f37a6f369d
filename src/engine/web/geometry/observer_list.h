#pragma once

#include "engine/web/dom/document.h"
#include "engine/web/html/rendering_step.h"
#include "engine/web/layout/document_layout.h"

namespace skiff::web {

// A document's observers of one kind. It keeps them alive while they have targets, and runs
// `Observer::update_all()` in the frame after any change.
template <class Observer, RenderingStep::Phase phase>
class ObserverList final : public js::Cell {
 public:
  static void add(Document& document, Observer& observer) {
    std::vector<js::Member<Observer>>& observers = document.supplement<ObserverList>().observers_;
    if (std::find(observers.rbegin(), observers.rend(), &observer) == observers.rend())
      observers.emplace_back(&observer);
    layout::on_geometry_change(document, request_update);
    request_update(document);
  }

  static void request_update(Document& document) {
    ObserverList& list = document.supplement<ObserverList>();
    if (!document.window() || list.observers_.empty() || std::exchange(list.is_requested_, true)) return;
    RenderingStep::of(*document.window()).request(phase, [held = js::Persistent<Document>(&document)] {
      held->template supplement<ObserverList>().update(*held);
    });
  }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, observers_); }

 private:
  void update(Document& document) {
    std::erase_if(observers_, [](const Observer* observer) { return !observer->has_targets(); });
    if (!observers_.empty()) layout::on_geometry_change(document, request_update);
    is_requested_ = false;
    const js::RootedVector<Observer> observers(observers_);
    Observer::update_all(observers, document);
  }

  std::vector<js::Member<Observer>> observers_;
  bool is_requested_ = false;
};

}  // namespace skiff::web
