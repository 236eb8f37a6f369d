#include "engine/web/html/parser/tree_builder.h"

// https://html.spec.whatwg.org/#the-list-of-active-formatting-elements
namespace skiff::web::parsing {
namespace {

bool has_same_attributes(const Token& token, const std::vector<Attribute>& attributes) {
  return token.attributes.size() == attributes.size() &&
         std::ranges::all_of(attributes, [&](const Attribute& other) {
           const std::string* value = token.attribute(other.name.local);
           return value && *value == other.value;
         });
}

}  // namespace

void TreeBuilder::insert_formatting_element(Token& token) {
  // At most three entries since the last marker are alike.
  int alike = 0;
  for (size_t index = formatting_.size(); index-- > 0 && formatting_[index].element;) {
    const FormattingElement& entry = formatting_[index];
    if (entry.tag == token.tag && has_same_attributes(token, entry.attributes) && ++alike == 3)
      forget_formatting(index);
  }
  std::vector<Attribute> attributes = token.attributes;
  formatting_.push_back({&insert_element(token), token.tag, std::move(attributes)});
}

void TreeBuilder::clear_to_marker() {
  while (!formatting_.empty() && formatting_.back().element) formatting_.pop_back();
  if (!formatting_.empty()) formatting_.pop_back();
}

std::optional<size_t> TreeBuilder::find_formatting(Tag tag) const {
  for (size_t index = formatting_.size(); index-- > 0 && formatting_[index].element;)
    if (formatting_[index].tag == tag) return index;
  return std::nullopt;
}

std::optional<size_t> TreeBuilder::formatting_index_of(const Element* element) const {
  for (size_t index = formatting_.size(); index-- > 0;)
    if (formatting_[index].element == element) return index;
  return std::nullopt;
}

// Gives an entry a new element, which is in no tree yet.
Element& TreeBuilder::recreate(size_t index, Node& parent) {
  FormattingElement& entry = formatting_[index];
  entry.element = &make_element({name_of(entry.tag), ns::html()}, entry.attributes, parent);
  return *entry.element;
}

void TreeBuilder::reconstruct_formatting() {
  size_t index = formatting_.size();
  while (index > 0 && formatting_[index - 1].element && !open_.index_of(formatting_[index - 1].element))
    --index;
  for (; index < formatting_.size(); ++index) {
    const Place place = place_for_new_node();
    Element& element = recreate(index, *place.parent);
    attach(place, element);
    open_.push(element, formatting_[index].tag);
  }
}

// https://html.spec.whatwg.org/#adoption-agency-algorithm
void TreeBuilder::run_adoption_agency(const Token& token) {
  constexpr int max_rounds = 8;
  if (open_.top_is(token.tag) && !formatting_index_of(open_.top().element)) return open_.pop();
  for (int round = 0; round < max_rounds; ++round) {
    const std::optional<size_t> entry = find_formatting(token.tag);
    if (!entry) return end_other(token);
    const std::optional<size_t> position = open_.index_of(formatting_[*entry].element);
    if (!position) return forget_formatting(*entry);
    if (!open_.is_in_scope(*position)) return;

    size_t block = *position + 1;
    while (block < open_.size() && !tags::special.contains(open_[block].tag)) ++block;
    if (block == open_.size()) {
      open_.pop_to_size(*position);
      return forget_formatting(*entry);
    }
    adopt(*entry, *position, block);
  }
}

// Lifts the furthest block out of a formatting element, and wraps the block's children in a copy of it.
// `position` and `block_position` are their places on the stack.
void TreeBuilder::adopt(size_t entry, size_t position, size_t block_position) {
  constexpr int max_recreated = 3;
  const OpenElement ancestor = open_[position - 1];
  const Element* formatting_element = formatting_[entry].element;
  Element& block = *open_[block_position].element;
  // The copy's entry goes after this element's; with none, it keeps its place.
  const Element* bookmark = nullptr;

  // 13. What lies between them is recreated around the block, or forgotten.
  Element* last = &block;
  int count = 0;
  for (size_t index = block_position - 1; index > position; --index) {
    const std::optional<size_t> between = formatting_index_of(open_[index].element);
    if (++count > max_recreated || !between) {
      if (between) forget_formatting(*between);
      open_.remove(index);
      --block_position;
      continue;
    }
    Element& copy = recreate(*between, container_of(ancestor));
    open_.replace(index, copy);
    if (!bookmark) bookmark = &copy;
    move_node({&copy}, *std::exchange(last, &copy));
  }
  move_node(place_in(ancestor), *last);

  entry = formatting_index_of(formatting_element).value_or(0);
  Element& copy = recreate(entry, block);
  while (Node* child = block.first_child()) move_node({&copy}, *child);
  move_node({&block}, copy);

  FormattingElement moved = std::move(formatting_[entry]);
  forget_formatting(entry);
  if (const auto index = bookmark ? formatting_index_of(bookmark) : std::nullopt) entry = *index + 1;
  open_.insert(block_position + 1, copy, moved.tag);
  formatting_.insert(formatting_.begin() + static_cast<ptrdiff_t>(entry), std::move(moved));
  open_.remove(position);
}

}  // namespace skiff::web::parsing
