#include "engine/web/dom/character_data.h"

#include "base/unicode.h"
#include "engine/web/dom/comment.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/live_ranges.h"
#include "engine/web/dom/mutation_listener.h"
#include "engine/web/dom/mutation_observer.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/tree_watcher.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

namespace {

std::unexpected<Error> offset_too_large() {
  return fail(DomError::IndexSize, "the offset is past the end of the data");
}

}  // namespace

uint32_t CharacterData::length() const { return utf16_length(data_); }

Result<std::string> CharacterData::substring_data(uint32_t offset, uint32_t count) const {
  if (offset > length()) return offset_too_large();
  return utf16_substring(data_, offset, count);
}

void CharacterData::set_data(std::string data) {
  will_change();
  if (LiveRanges* ranges = LiveRanges::existing()) ranges->did_replace_data(*this, 0, length(), 0);
  data_ = std::move(data);
  did_change(false);
}

void CharacterData::append_data(std::string_view data) {
  will_change();
  append_text(data_, data);
  did_change(false);
}

void CharacterData::parser_append_data(std::string_view data) {
  will_change();
  append_text(data_, data);
  did_change(true);
}

// https://dom.spec.whatwg.org/#concept-cd-replace
Result<void> CharacterData::replace_data(uint32_t offset, uint32_t count, std::string_view data) {
  const uint32_t old_length = length();
  if (offset > old_length) return offset_too_large();
  count = std::min(count, old_length - offset);

  will_change();
  std::string replaced = utf16_substring(data_, 0, offset);
  append_text(replaced, data);
  append_text(replaced, utf16_substring(data_, offset + count));
  if (LiveRanges* ranges = LiveRanges::existing())
    ranges->did_replace_data(*this, offset, count, utf16_length(data));
  data_ = std::move(replaced);
  did_change(false);
  return {};
}

void CharacterData::will_change() {
  if (document().has_mutation_observers) record_character_data_change(*this, data_);
}

void CharacterData::did_change(bool by_parser) {
  if (MutationListener* listener = document().mutation_listener(); listener && is_connected())
    listener->text_changed(*this);
  for (TreeWatcher* watcher : TreeWatcher::all) watcher->text_changed(*this);
  if (parent_node()) parent_node()->children_changed({ChildrenChange::Kind::TextChanged, by_parser});
}

Comment* Comment::create(std::string data) {
  return js::make<Comment>(*GlobalScope::current().associated_document(), std::move(data));
}

Text* Text::create(std::string data) {
  return js::make<Text>(*GlobalScope::current().associated_document(), std::move(data));
}

// https://dom.spec.whatwg.org/#concept-text-split
Result<Text*> Text::split_text(uint32_t offset) {
  std::string rest = TRY(substring_data(offset, UINT32_MAX));
  Text* tail = node_type() == NodeType::Text ? js::make<Text>(document(), std::move(rest))
                                             : js::make<CDATASection>(document(), std::move(rest));
  if (Node* parent = parent_node()) {
    parent->insert_node(*tail, next_sibling());
    // Ranges move now, because truncating would clamp them.
    if (LiveRanges* ranges = LiveRanges::existing()) ranges->did_split(*this, *tail, offset);
  }
  TRY(delete_data(offset, UINT32_MAX));
  return tail;
}

std::string Text::whole_text() const {
  const Node* node = this;
  while (node->previous_sibling() && node->previous_sibling()->is_text()) node = node->previous_sibling();
  std::string text;
  for (; node && node->is_text(); node = node->next_sibling())
    append_text(text, static_cast<const Text*>(node)->data());
  return text;
}

}  // namespace skiff::web
