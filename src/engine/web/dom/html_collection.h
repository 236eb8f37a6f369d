#pragma once

#include "base/strings.h"
#include "engine/web/dom/live_elements.h"
#include "engine/web/dom/node_list.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-htmlcollection
class HTMLCollection : public js::Wrappable {
  SKIFF_INTERFACE(HTMLCollection);

 public:
  explicit HTMLCollection(LiveElements elements) : elements_(std::move(elements)) {}

  const LiveElements& elements() const { return elements_; }
  uint32_t length() const { return elements_.all().size(); }
  Element* item(uint32_t index) const { return elements_.at(index); }
  Element* named_item(std::string_view name) const;
  std::vector<std::string> supported_names() const;

  js::Realm* home_realm() const override { return elements_.root().home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  LiveElements elements_;
};

// Whether its id, or its name if it is an HTML element, is `name`.
bool has_id_or_name(const Element& element, std::string_view name);

class LiveNodeList : public NodeList {
 public:
  explicit LiveNodeList(LiveElements elements) : elements_(std::move(elements)) {}

  const LiveElements& elements() const { return elements_; }
  uint32_t length() const override { return elements_.all().size(); }
  Node* item(uint32_t index) const override { return elements_.at(index); }

  js::Realm* home_realm() const override { return elements_.root().home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  LiveElements elements_;
};

// A node's collections, by key. One that script no longer holds may be made anew.
class CollectionCache final : public js::Cell {
 public:
  enum class Lifetime : uint8_t { WhileHeld, WithNode };

  js::Wrappable* find(std::string_view key) const;
  void add(std::string_view key, js::Wrappable& collection, Lifetime lifetime);

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, collections_, kept_); }

 private:
  std::unordered_map<std::string, js::WeakMember<js::Wrappable>, StringHash, std::equal_to<>> collections_;
  std::vector<js::Member<js::Wrappable>> kept_;
  size_t prune_at_ = 32;
};

// `describe` returns the LiveElements for a collection that the node does not have yet.
template <class T = HTMLCollection, class Describe>
T& cached_collection(Node& node, std::string_view key, Describe describe,
                     CollectionCache::Lifetime lifetime = CollectionCache::Lifetime::WithNode) {
  auto& cache = node.supplement<CollectionCache>();
  if (js::Wrappable* existing = cache.find(key)) return static_cast<T&>(*existing);
  T* made = js::make<T>(describe());
  cache.add(key, *made, lifetime);
  return *made;
}

// The HTML elements of one name.
HTMLCollection& descendants_named(Node& root, Atom local_name);
HTMLCollection& children_named(Node& root, Atom local_name);

HTMLCollection& children(Node& parent);
HTMLCollection& get_elements_by_tag_name(Node& root, const std::string& qualified_name);
HTMLCollection& get_elements_by_tag_name_ns(Node& root, const std::optional<std::string>& ns,
                                            const std::string& local_name);
HTMLCollection& get_elements_by_class_name(Node& root, const std::string& names);

}  // namespace skiff::web
