#pragma once

#include "engine/web/dom/event.h"

namespace skiff::web {

struct ProgressEventInit;

// https://xhr.spec.whatwg.org/#interface-progressevent
class ProgressEvent final : public Event {
  SKIFF_INTERFACE(ProgressEvent);

 public:
  ProgressEvent(Atom type, const ProgressEventInit& init);
  static ProgressEvent* create(std::string_view type, const ProgressEventInit& init);

  bool length_computable() const { return length_computable_; }
  double loaded() const { return loaded_; }
  double total() const { return total_; }

 private:
  bool length_computable_;
  double loaded_;
  double total_;
};

// A total of 0 means that it is unknown.
void fire_progress_event(EventTarget& target, Atom type, size_t loaded, size_t total);

}  // namespace skiff::web
