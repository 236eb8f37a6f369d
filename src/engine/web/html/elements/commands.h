#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/dom/event.h"

namespace skiff::web {

struct CommandEventInit;

// https://html.spec.whatwg.org/#the-commandevent-interface
class CommandEvent final : public Event {
  SKIFF_INTERFACE(CommandEvent);

 public:
  CommandEvent(Atom type, EventFlags flags, std::string command, Element* source)
      : Event(type, flags), command_(std::move(command)), source_(source) {}
  static CommandEvent* create(std::string_view type, const CommandEventInit& init);

  const std::string& command() const { return command_; }
  Node* source() const;

  void Trace(js::Visitor* visitor) const override;

 private:
  std::string command_;
  js::Member<Element> source_;
};

// Empty if it is unknown. https://html.spec.whatwg.org/#attr-button-command
std::string_view command(const Element& button);
// What a click on a button does to the element that its commandfor names. False if it names none.
bool activate_command(Element& button);

}  // namespace skiff::web
