#include "engine/web/dom/mutation_observer.h"

#include "engine/js/promise.h"
#include "engine/web/dom/document.h"
#include "idl/mutation_observer_init.h"

namespace skiff::web {

namespace {

using Kind = MutationRecord::Kind;

struct Options {
  bool child_list;
  bool attributes;
  bool character_data;
  bool subtree;
  bool attribute_old_value;
  bool character_data_old_value;
  std::optional<std::vector<std::string>> attribute_filter;

  bool wants(const MutationRecord::Change& change) const {
    if (change.kind != Kind::Attributes) return change.kind == Kind::ChildList ? child_list : character_data;
    if (!attribute_filter) return attributes;
    return change.attribute.ns.empty() &&
           std::ranges::contains(*attribute_filter, change.attribute.local.view());
  }
  bool wants_old_value(Kind kind) const {
    return kind == Kind::Attributes ? attribute_old_value : character_data_old_value;
  }
};

struct Registration {
  js::Member<MutationObserver> observer;
  std::shared_ptr<const Options> options;
  bool is_transient;

  void Trace(js::Visitor* visitor) const { js::trace(visitor, observer); }
};

struct Registrations final : js::Cell {
  std::vector<Registration> list;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, list); }
};

// What waits for the next delivery, for all documents. https://dom.spec.whatwg.org/#notify-mutation-observers
class PendingDelivery final : public js::Cell {
 public:
  static PendingDelivery& get() {
    static const auto* const instance = new js::Persistent<PendingDelivery>(js::make<PendingDelivery>());
    return **instance;
  }

  void add(MutationObserver& observer, const js::Realm& realm) {
    observers_.emplace_back(&observer);
    schedule(realm);
  }

  void add_slot(Node& slot) {
    if (known_slots_.insert(&slot).second) slots_.emplace_back(&slot);
    schedule(*slot.home_realm());
  }

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, observers_, slots_); }

 private:
  void schedule(const js::Realm& realm) {
    if (std::exchange(is_scheduled_, true)) return;
    const js::RealmScope scope(realm);
    js::queue_microtask([] { get().deliver(); });
  }

  void deliver() {
    is_scheduled_ = false;
    js::RootedVector<MutationObserver> observers(std::exchange(observers_, {}));
    const js::RootedVector<Node> slots(std::exchange(slots_, {}));
    known_slots_.clear();
    std::ranges::sort(observers, {}, &MutationObserver::creation_order);
    for (MutationObserver* observer : observers) observer->deliver();
    for (Node* slot : slots) fire_event(*slot, "slotchange"_atom, EventFlags::Bubbles);
  }

  std::vector<js::Member<MutationObserver>> observers_;
  std::vector<js::Member<Node>> slots_;
  std::unordered_set<const Node*> known_slots_;
  bool is_scheduled_ = false;
};

Result<Options> to_options(const MutationObserverInit& init) {
  Options options{
      .child_list = init.child_list,
      .attributes =
          init.attributes.value_or(init.attribute_old_value.has_value() || init.attribute_filter.has_value()),
      .character_data = init.character_data.value_or(init.character_data_old_value.has_value()),
      .subtree = init.subtree,
      .attribute_old_value = init.attribute_old_value.value_or(false),
      .character_data_old_value = init.character_data_old_value.value_or(false),
      .attribute_filter = init.attribute_filter,
  };
  if (!options.child_list && !options.attributes && !options.character_data)
    return fail(JsError::Type, "one of childList, attributes and characterData must be true");
  if (!options.attributes && (options.attribute_old_value || options.attribute_filter))
    return fail(JsError::Type, "attributeOldValue and attributeFilter need attributes");
  if (!options.character_data && options.character_data_old_value)
    return fail(JsError::Type, "characterDataOldValue needs characterData");
  return options;
}

// https://dom.spec.whatwg.org/#queue-a-mutation-record
void record(const MutationRecord::Change& change) {
  struct Interest {
    MutationObserver* observer;
    bool old_value;
  };
  std::vector<Interest> interests;
  for (const Node* node = &change.target; node; node = node->parent_node()) {
    const auto* registrations = node->find_supplement<Registrations>();
    if (!registrations) continue;
    for (const auto& [observer, options, is_transient] : registrations->list) {
      if ((node != &change.target && !options->subtree) || !options->wants(change)) continue;
      const auto known = std::ranges::find(interests, observer.Get(), &Interest::observer);
      Interest& interest = known == interests.end() ? interests.emplace_back(observer, false) : *known;
      interest.old_value |= options->wants_old_value(change.kind);
    }
  }
  for (const auto [observer, old_value] : interests)
    observer->enqueue(*js::make<MutationRecord>(change, old_value));
}

}  // namespace

MutationObserver::MutationObserver(js::Callback* callback) : callback_(callback) {
  static uint64_t count = 0;
  creation_order_ = ++count;
}

Result<void> MutationObserver::observe(Node& target, const MutationObserverInit& init) {
  auto options = std::make_shared<const Options>(TRY(to_options(init)));
  target.document().has_mutation_observers = true;
  std::vector<Registration>& list = target.supplement<Registrations>().list;
  for (Registration& registration : list) {
    if (registration.observer != this || registration.is_transient) continue;
    registration.options = std::move(options);
    drop_transients();
    return {};
  }
  list.push_back({this, std::move(options), false});
  if (nodes_.size() == nodes_.capacity()) std::erase(nodes_, nullptr);
  nodes_.emplace_back(&target);
  return {};
}

void MutationObserver::disconnect() {
  drop_transients();
  for (const auto& node : nodes_)
    if (node)
      std::erase_if(node->find_supplement<Registrations>()->list,
                    [this](const Registration& each) { return each.observer == this; });
  nodes_.clear();
  records_.clear();
}

void MutationObserver::drop_transients() {
  for (const auto& node : transient_nodes_)
    std::erase_if(node->find_supplement<Registrations>()->list,
                  [this](const Registration& each) { return each.is_transient && each.observer == this; });
  transient_nodes_.clear();
}

js::Local MutationObserver::take_records() {
  const js::Local records = js::to_js_array(records_);
  records_.clear();
  return records;
}

void MutationObserver::schedule() {
  if (!std::exchange(is_scheduled_, true)) PendingDelivery::get().add(*this, callback_->realm());
}

void MutationObserver::enqueue(MutationRecord& record) {
  records_.emplace_back(&record);
  schedule();
}

void MutationObserver::note_transient(Node& node) {
  transient_nodes_.emplace_back(&node);
  schedule();
}

void MutationObserver::deliver() {
  is_scheduled_ = false;
  drop_transients();
  if (records_.empty()) return;
  const js::RealmScope scope(callback_->realm());
  callback_->call_and_report(*this, take_records(), *this);
}

void MutationObserver::Trace(js::Visitor* visitor) const {
  js::trace(visitor, callback_, nodes_, transient_nodes_, records_);
  Wrappable::Trace(visitor);
}

void record_child_list_change(Node& parent, std::span<Node* const> added, std::span<Node* const> removed,
                              Node* previous, Node* next) {
  if (parent.document().has_mutation_observers && (!added.empty() || !removed.empty()))
    record({Kind::ChildList, parent, added, removed, previous, next});
}

void record_attribute_change(Node& element, const QualifiedName& name, const std::string* old_value) {
  record({.kind = Kind::Attributes, .target = element, .attribute = name, .old_value = old_value});
}

void record_character_data_change(Node& node, const std::string& old_value) {
  record({.kind = Kind::CharacterData, .target = node, .old_value = &old_value});
}

void add_transient_observers(Node& removed, Node& old_parent) {
  for (const Node* node = &old_parent; node; node = node->parent_node()) {
    const auto* registrations = node->find_supplement<Registrations>();
    if (!registrations) continue;
    for (const Registration& registration : registrations->list) {
      if (!registration.options->subtree) continue;
      removed.supplement<Registrations>().list.push_back({registration.observer, registration.options, true});
      registration.observer->note_transient(removed);
    }
  }
}

void signal_slot_change(Node& slot) { PendingDelivery::get().add_slot(slot); }

}  // namespace skiff::web
