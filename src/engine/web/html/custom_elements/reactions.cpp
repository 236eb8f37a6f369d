#include "engine/web/html/custom_elements/reactions.h"

#include "engine/js/promise.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/reaction_scope.h"
#include "engine/web/html/custom_elements/construction.h"
#include "engine/web/html/forms/form_owner.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web {

namespace {

void run_reaction(Element& element, const Reaction& reaction) {
  if (reaction.kind == Lifecycle::Upgrade) {
    upgrade_element(element, *reaction.definition);
    return;
  }
  const js::Callback& callback = *reaction.definition->callbacks[std::to_underlying(reaction.kind)];
  switch (reaction.kind) {
    case Lifecycle::AttributeChanged:
      callback.call_and_report(element, reaction.attribute.local, reaction.old_value, reaction.value,
                               null_if_empty(reaction.attribute.ns));
      break;
    case Lifecycle::Adopted:
      callback.call_and_report(element, reaction.first_node, reaction.second_node);
      break;
    case Lifecycle::FormAssociated: callback.call_and_report(element, reaction.first_node); break;
    case Lifecycle::FormDisabled: callback.call_and_report(element, reaction.is_disabled); break;
    default: callback.call_and_report(element);
  }
}

void run_reactions_of(Element& element) {
  std::vector<Reaction>& queue = element.supplement<CustomElementData>().reactions;
  while (!queue.empty()) {
    const Reaction reaction = std::move(queue.front());
    queue.erase(queue.begin());
    run_reaction(element, reaction);
  }
}

// The element queues of all open scopes, end to end, and the backup queue.
class ElementQueues final : public js::Cell {
 public:
  static ElementQueues& get() {
    static const auto* const instance = new js::Persistent<ElementQueues>(js::make<ElementQueues>());
    return **instance;
  }

  void add(Element& element) {
    if (ReactionScope::claim_element()) {
      scoped_.emplace_back(&element);
      return;
    }
    backup_.push_back(&element);
    if (std::exchange(is_backup_scheduled_, true)) return;
    const js::RealmScope scope(*element.home_realm());
    js::queue_microtask([] { get().run_backup(); });
  }

  void run_last(size_t count) {
    const js::RootedVector<Element> elements(std::span(scoped_).last(count));
    scoped_.resize(scoped_.size() - count);
    for (Element* element : elements) run_reactions_of(*element);
  }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, scoped_, backup_); }

 private:
  void run_backup() {
    for (; !backup_.empty(); backup_.pop_front()) run_reactions_of(*backup_.front());
    is_backup_scheduled_ = false;
  }

  std::vector<js::Member<Element>> scoped_;
  std::deque<js::Member<Element>> backup_;
  bool is_backup_scheduled_ = false;
};

void enqueue(Element& element, Reaction reaction) {
  auto& data = element.supplement<CustomElementData>();
  if (reaction.kind != Lifecycle::Upgrade) {
    if (!data.definition || !data.definition->callbacks[std::to_underlying(reaction.kind)]) return;
    reaction.definition = data.definition;
  }
  data.reactions.push_back(std::move(reaction));
  ElementQueues::get().add(element);
}

std::optional<std::string> copy_of(const std::string* text) {
  return text ? std::optional(*text) : std::nullopt;
}

}  // namespace

void ReactionScope::run_reactions() const { ElementQueues::get().run_last(queued_); }

void enqueue_reaction(Element& element, Lifecycle kind) { enqueue(element, {kind}); }

void enqueue_moved(Element& element) {
  if (element.is_connected() && definition_of(element)->callbacks[std::to_underlying(Lifecycle::Moved)]) {
    enqueue_reaction(element, Lifecycle::Moved);
  } else if (element.is_connected()) {
    enqueue_reaction(element, Lifecycle::Disconnected);
    enqueue_reaction(element, Lifecycle::Connected);
  }
  update_form_association(element);
}

void enqueue_adopted(Element& element, Document& old_document) {
  enqueue(element,
          {.kind = Lifecycle::Adopted, .first_node = &old_document, .second_node = &element.document()});
}

void enqueue_attribute_changed(Element& element, const QualifiedName& name, const std::string* old_value,
                               const std::string* value) {
  if (std::ranges::contains(definition_of(element)->observed_attributes, name.local))
    enqueue(element, {.kind = Lifecycle::AttributeChanged,
                      .attribute = name,
                      .old_value = copy_of(old_value),
                      .value = copy_of(value)});
}

void enqueue_upgrade(Element& element, CustomElementDefinition& definition) {
  enqueue(element, {Lifecycle::Upgrade, &definition});
}

void try_to_upgrade(Element& element) {
  if (element.custom_element_state() != CustomElementState::Undefined) return;
  if (CustomElementDefinition* definition = look_up_definition(element))
    enqueue_upgrade(element, *definition);
}

void update_form_association(Element& element) {
  if (!is_form_associated_custom_element(element)) return;
  auto& data = element.supplement<CustomElementData>();
  if (Element* form = form_owner(element); form != data.form) {
    data.form = form;
    enqueue(element, {.kind = Lifecycle::FormAssociated, .first_node = form});
  }
  if (is_disabled(element) != data.is_disabled) {
    data.is_disabled = !data.is_disabled;
    enqueue(element, {.kind = Lifecycle::FormDisabled, .is_disabled = data.is_disabled});
  }
}

}  // namespace skiff::web
