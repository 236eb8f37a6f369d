#pragma once

#include "engine/web/input/mouse.h"
#include "engine/web/input/transfer_data.h"

namespace skiff::web {

// CDP's bits.
enum DragOperation : uint8_t { DragCopy = 1, DragLink = 2, DragMove = 16 };

// A drag over a top-level document and its frames.
// https://html.spec.whatwg.org/#drag-and-drop-processing-model
class Drag final : public js::Cell {
 public:
  // A drag from outside the page has no source.
  Drag(Document& top, Element* source, TransferData data, unsigned operations);
  // Fires `dragstart` at what can be dragged at or above `pressed`. Null if nothing can, or it is cancelled.
  static Drag* start(Document& top, Element& pressed, const MouseInput& press);

  // As move(), without the `dragover`. False if the source has cancelled the drag.
  bool enter(const MouseInput& input);
  void move(const MouseInput& input);
  // Each of these two ends it.
  void drop(const MouseInput& input);
  void cancel();
  void Trace(js::Visitor* visitor) const override;

  TransferData data;
  // Those that the source allows.
  unsigned operations;

 private:
  // False if a listener cancelled it.
  bool fire(std::string_view type, Element& target, Element* related = nullptr);
  void offer_to_target();
  void end();

  js::Member<Document> top_;
  js::Member<Element> source_;
  js::Member<Element> target_;
  MouseInput input_;
  // What a drop would do now.
  std::string effect_ = "none";
  // The target's listeners have accepted it, rather than a field by default.
  bool is_accepted_ = false;
};

}  // namespace skiff::web
