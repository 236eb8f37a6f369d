#include "engine/web/input/drag.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/input/caret.h"
#include "engine/web/input/editing.h"
#include "engine/web/uievents/transfer_events.h"

namespace skiff::web {
namespace {

using Access = DataTransfer::Access;

constexpr auto effect_names = std::to_array<std::pair<std::string_view, unsigned>>({
    {"none", 0},
    {"move", DragMove},
    {"link", DragLink},
    {"copy", DragCopy},
    {"copyLink", DragCopy | DragLink},
    {"copyMove", DragCopy | DragMove},
    {"linkMove", DragLink | DragMove},
    {"all", DragCopy | DragLink | DragMove},
});

unsigned operations_named(std::string_view name) {
  const auto* found = std::ranges::find(effect_names, name, &std::pair<std::string_view, unsigned>::first);
  return found == effect_names.end() ? effect_names.back().second : found->second;
}

std::string_view name_of(unsigned operations) {
  const auto* found = std::ranges::find(effect_names, operations & effect_names.back().second,
                                        &std::pair<std::string_view, unsigned>::second);
  return found->first;
}

// For a target that accepts a drag without saying what it would do.
std::string_view usual_effect(unsigned operations) {
  if (name_of(operations) == "all") return "copy";
  for (const unsigned operation : {DragMove, DragLink, DragCopy})
    if (operations & operation) return name_of(operation);
  return "none";
}

bool fire_drag_event(std::string_view type, Element& target, const MouseInput& input, DataTransfer& transfer,
                     Element* related) {
  if (!target.document().window()) return true;
  DragEventInit init;
  init_mouse_event(init, target, input, type == "dragstart" ? 1 : 0);
  init.cancelable = type != "dragleave" && type != "dragend";
  init.data_transfer = &transfer;
  if (related && &related->document() == &target.document()) init.related_target = related;
  return fire_event(target, *DragEvent::create(type, init));
}

// A link or an image carries its address.
TransferData default_data(const Element& source) {
  const Atom name = source.is_html("a"_atom) ? "href"_atom : "src"_atom;
  const std::optional<url::Url> url =
      (source.is_html("a"_atom) || source.is_html("img"_atom)) && source.has_attribute(name)
          ? source.document().parse_url(source.attribute_or_empty(name))
          : std::nullopt;
  return url ? TransferData{{{"text/plain", url->href()}, {"text/uri-list", url->href()}}} : TransferData();
}

}  // namespace

Drag::Drag(Document& top, Element* source, TransferData data, unsigned operations)
    : data(std::move(data)), operations(operations), top_(&top), source_(source) {}

Drag* Drag::start(Document& top, Element& pressed, const MouseInput& press) {
  Node* node = is_editable(pressed) && !draggable(pressed) ? nullptr : &pressed;
  while (node && !(node->is_html_element() && draggable(*node->as_element()))) node = flat_parent(*node);
  if (!node) return nullptr;
  Element& source = *node->as_element();
  const js::RealmScope scope(source.document().global_scope().main_realm());
  DataTransfer& transfer = *default_data(source).expose(Access::Dragging);
  transfer.set_effects("uninitialized", "none");
  if (!fire_drag_event("dragstart", source, press, transfer, nullptr)) return nullptr;
  return js::make<Drag>(top, &source, TransferData::from(transfer),
                        operations_named(transfer.effect_allowed()));
}

bool Drag::fire(std::string_view type, Element& target, Element* related) {
  DataTransfer& transfer = *data.expose(type == "drop" ? Access::ReadOnly : Access::Protected);
  const bool is_offer = type == "dragenter" || type == "dragover";
  transfer.set_effects(name_of(operations),
                       is_offer ? usual_effect(operations) : (type == "dragend" ? effect_ : "none"));
  const bool goes_on = fire_drag_event(type, target, input_, transfer, related);
  if (is_offer)
    effect_ = operations_named(transfer.drop_effect()) & operations ? transfer.drop_effect() : "none";
  return goes_on;
}

void Drag::offer_to_target() {
  is_accepted_ = target_ && !fire("dragover", *target_);
  if (is_accepted_) return;
  const bool takes_text = target_ && is_editable(*target_) && !data.plain_text().empty();
  effect_ = takes_text ? usual_effect(operations) : "none";
}

bool Drag::enter(const MouseInput& input) {
  input_ = input;
  if (source_ && !fire("drag", *source_)) {
    cancel();
    return false;
  }
  Element* target = element_at(*top_, input.position);
  if (Element* previous = std::exchange(target_, target); previous != target) {
    if (target) fire("dragenter", *target, previous);
    if (previous) fire("dragleave", *previous, target);
  }
  return true;
}

void Drag::move(const MouseInput& input) {
  if (enter(input)) offer_to_target();
}

void Drag::drop(const MouseInput& input) {
  if (!target_ || input.position != input_.position) move(input);
  if (!target_ || effect_ == "none") return cancel();
  Element& target = *target_.Release();
  if (fire("drop", target) && !is_accepted_) {
    Element& field =
        as_text_field(target) || !rich_text::host_of(target) ? target : *rich_text::host_of(target);
    focus(field);
    select_at_press(target, to_frame(target.document(), input.position), 1, false);
    perform_edit(field, {"insertFromDrop", data.plain_text()});
  }
  end();
}

void Drag::cancel() {
  effect_ = "none";
  if (Element* target = target_.Release()) fire("dragleave", *target);
  operations = 0;
  end();
}

void Drag::end() {
  if (Element* source = source_.Release()) fire("dragend", *source);
}

void Drag::Trace(js::Visitor* visitor) const { js::trace(visitor, data, top_, source_, target_); }

}  // namespace skiff::web
