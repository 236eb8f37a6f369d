#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/html/parser/tags.h"

namespace skiff::web::parsing {

struct OpenElement {
  bool is_html() const { return tag < Tag::Foreign; }
  void Trace(js::Visitor* visitor) const { js::trace(visitor, element); }

  js::Member<Element> element;
  Tag tag = Tag::Other;
};

// Index 0 is the root, which only pop_all() removes. https://html.spec.whatwg.org/#stack-of-open-elements
class OpenElements {
 public:
  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const OpenElement& operator[](size_t index) const { return items_[index]; }
  const OpenElement& top() const { return items_.back(); }
  bool top_is(TagSet tags) const { return tags.contains(top().tag); }

  bool has(Tag tag) const { return counts_[std::to_underlying(tag)] > 0; }
  std::optional<size_t> index_of(const Element* element) const;
  // The innermost of `tags`, unless one of `scope` comes first.
  std::optional<size_t> find_in_scope(TagSet tags, TagSet scope = tags::default_scope) const;
  bool has_in_scope(Tag tag, TagSet scope = tags::default_scope) const {
    return has(tag) && find_in_scope(tag, scope);
  }
  bool is_in_scope(size_t index) const;

  void push(Element& element, Tag tag) { insert(size(), element, tag); }
  void insert(size_t index, Element& element, Tag tag);
  // With an element of the same tag.
  void replace(size_t index, Element& element) { items_[index].element = &element; }
  void remove(size_t index);
  void pop();
  void pop_to_size(size_t size);
  // Stops with one of `tags` on top.
  void pop_until(TagSet tags);
  // Also pops that one.
  void pop_through(TagSet tags);
  void pop_all();
  // https://html.spec.whatwg.org/#generate-implied-end-tags
  void pop_implied(Tag except = Tag::Other);

  void Trace(js::Visitor* visitor) const { js::trace(visitor, items_); }

 private:
  std::vector<OpenElement> items_;
  // Most scope checks are for a tag that is not open at all.
  std::array<uint32_t, tag_count> counts_{};
};

}  // namespace skiff::web::parsing
