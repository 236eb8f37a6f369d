#pragma once

#include "engine/js/callback.h"
#include "engine/web/dom/mutation_record.h"

namespace skiff::web {

struct MutationObserverInit;

// https://dom.spec.whatwg.org/#interface-mutationobserver
class MutationObserver final : public js::Wrappable {
  SKIFF_INTERFACE(MutationObserver);

 public:
  explicit MutationObserver(js::Callback* callback);
  static MutationObserver* create(js::Callback* callback) { return js::make<MutationObserver>(callback); }

  Result<void> observe(Node& target, const MutationObserverInit& init);
  void disconnect();
  js::Local take_records();

  uint64_t creation_order() const { return creation_order_; }
  void enqueue(MutationRecord& record);
  void note_transient(Node& node);
  void deliver();

  void Trace(js::Visitor* visitor) const override;

 private:
  void schedule();
  void drop_transients();

  js::Member<js::Callback> callback_;
  std::vector<js::WeakMember<Node>> nodes_;
  std::vector<js::Member<Node>> transient_nodes_;
  std::vector<js::Member<MutationRecord>> records_;
  uint64_t creation_order_;
  bool is_scheduled_ = false;
};

// Does nothing when both lists are empty.
void record_child_list_change(Node& parent, std::span<Node* const> added, std::span<Node* const> removed,
                              Node* previous, Node* next);
void record_attribute_change(Node& element, const QualifiedName& name, const std::string* old_value);
void record_character_data_change(Node& node, const std::string& old_value);
// Keeps a removed subtree observed until the next delivery.
void add_transient_observers(Node& removed, Node& old_parent);
// https://dom.spec.whatwg.org/#signal-a-slot-change
void signal_slot_change(Node& slot);

}  // namespace skiff::web
