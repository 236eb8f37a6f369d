#include "engine/web/css/selectors/language.h"

#include <unicode/uchar.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web::css {
namespace {

std::string_view language_of(const Element& element) {
  for (const Node* node = &element; node; node = node->parent_or_host()) {
    const Element* ancestor = node->as_element();
    if (!ancestor) continue;
    if (const std::string* language = ancestor->attribute_ns(ns::xml(), "lang"_atom)) return *language;
    if (const std::string* language = ancestor->attribute("lang"_atom)) return *language;
  }
  return {};
}

std::optional<bool> first_strong_is_rtl(std::string_view text) {
  for (size_t position = 0; position < text.size();) {
    const UCharDirection direction = u_charDirection(static_cast<UChar32>(next_code_point(text, position)));
    if (direction == U_LEFT_TO_RIGHT) return false;
    if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
  }
  return std::nullopt;
}

// "ltr", "rtl", "auto" or nothing.
std::string declared_direction(const Node& node) {
  if (!node.is_html_element()) return {};
  std::string value = to_ascii_lower(node.as_element()->attribute_or_empty("dir"_atom));
  if (is_one_of(value, {"ltr", "rtl", "auto"})) return value;
  return node.is_html("bdi"_atom) ? "auto" : "";
}

// https://html.spec.whatwg.org/#contained-text-auto-directionality
std::optional<bool> contained_text_is_rtl(const Node& root) {
  for (const Node* node = &root; node;) {
    if (node->is_text())
      if (const auto is_rtl = first_strong_is_rtl(static_cast<const CharacterData*>(node)->data()))
        return is_rtl;
    const bool is_isolated = !declared_direction(*node).empty() || node->is_html("script"_atom) ||
                             node->is_html("style"_atom) || node->is_html("textarea"_atom);
    node = is_isolated ? next_skipping_children(*node, &root) : next_in_tree(*node, &root);
  }
  return std::nullopt;
}

bool text_is_rtl(const Element& element) {
  if (element.is_html("input"_atom) || element.is_html("textarea"_atom))
    return first_strong_is_rtl(control_value(element).value_or("")) == true;
  const bool is_slot = element.is_html("slot"_atom) && element.is_in_shadow_tree();
  for (const Node* child = is_slot ? flat_first_child(element) : element.first_child(); child;
       child = is_slot ? flat_next_sibling(*child) : child->next_sibling())
    if (const auto is_rtl = contained_text_is_rtl(*child)) return *is_rtl;
  return false;
}

}  // namespace

// https://www.rfc-editor.org/rfc/rfc4647#section-3.3.2
bool has_language(const Element& element, std::string_view range) {
  const std::string_view language = language_of(element);
  if (language.empty() || range.empty()) return language == range;
  const std::vector<std::string_view> have = split(language, '-');
  const std::vector<std::string_view> wanted = split(range, '-');
  if (wanted[0] != "*" && !equals_ignoring_case(wanted[0], have[0])) return false;
  size_t at = 1;
  for (size_t index = 1; index < wanted.size(); ++index) {
    if (wanted[index] == "*") continue;
    for (; at < have.size() && !equals_ignoring_case(have[at], wanted[index]); ++at)
      if (have[at].size() == 1) return false;
    if (at++ == have.size()) return false;
  }
  return true;
}

bool is_right_to_left(const Element& element) {
  for (const Node* node = &element; node; node = node->parent_or_host()) {
    const std::string direction = declared_direction(*node);
    if (!direction.empty())
      return direction == "auto" ? text_is_rtl(*node->as_element()) : direction == "rtl";
  }
  return false;
}

}  // namespace skiff::web::css
