#include "engine/web/css/selectors/element_tests.h"

#include <algorithm>

#include "base/strings.h"
#include "engine/web/css/selectors/language.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/custom_state_set.h"
#include "engine/web/html/forms/form_state.h"

namespace skiff::web::css {
namespace {

bool ignores_name_case(const Element& element) {
  return element.is_html_element() && element.document().is_html();
}

// Searching for the word first rejects most lists without splitting them.
bool includes_word(std::string_view list, std::string_view word) {
  if (word.empty()) return false;
  for (size_t start = list.find(word); start != std::string_view::npos; start = list.find(word, start + 1)) {
    const size_t end = start + word.size();
    if ((start == 0 || is_ascii_whitespace(list[start - 1])) &&
        (end == list.size() || is_ascii_whitespace(list[end])))
      return std::ranges::none_of(word, is_ascii_whitespace);
  }
  return false;
}

bool passes(AttributeTest test, std::string_view value, std::string_view wanted) {
  switch (test) {
    case AttributeTest::Exists: return true;
    case AttributeTest::Equals: return value == wanted;
    case AttributeTest::Includes: return includes_word(value, wanted);
    case AttributeTest::DashMatch:
      return value.starts_with(wanted) && (value.size() == wanted.size() || value[wanted.size()] == '-');
    case AttributeTest::Prefix: return !wanted.empty() && value.starts_with(wanted);
    case AttributeTest::Suffix: return !wanted.empty() && value.ends_with(wanted);
    case AttributeTest::Substring: return !wanted.empty() && value.contains(wanted);
  }
  return false;
}

bool passes_ignoring_case(AttributeTest test, std::string_view value, std::string_view wanted) {
  return passes(test, to_ascii_lower(value), to_ascii_lower(wanted));
}

bool is_empty(const Element& element) {
  for (const Node& child : children_of(element))
    if (child.is_element() || (child.is_text() && !static_cast<const CharacterData&>(child).data().empty()))
      return false;
  return true;
}

bool is_link(const Element& element) {
  if (element.is_html("a"_atom) || element.is_html("area"_atom)) return element.has_attribute("href"_atom);
  return element.is(ns::svg(), "a"_atom) &&
         (element.has_attribute("href"_atom) || element.attribute_ns(ns::xlink(), "href"_atom));
}

bool is_open(const Element& element) {
  return (element.is_html("details"_atom) || element.is_html("dialog"_atom)) &&
         element.has_attribute("open"_atom);
}

bool matches_form_state(PseudoClass pseudo, const Element& element) {
  using enum PseudoClass;
  switch (pseudo) {
    case Checked: return element.has_state(ElementState::Checked);
    case Default: return is_default_choice(element);
    case Disabled: return can_be_disabled(element) && is_disabled(element);
    case Enabled: return can_be_disabled(element) && !is_disabled(element);
    case Indeterminate: return is_indeterminate(element);
    case InRange: return is_in_range(element) == true;
    case OutOfRange: return is_in_range(element) == false;
    case Required: return is_required(element) == true;
    case Optional: return is_required(element) == false;
    case Valid: return is_valid(element) == true;
    case Invalid: return is_valid(element) == false;
    case UserValid: return element.has_state(ElementState::UserInteracted) && is_valid(element) == true;
    case UserInvalid: return element.has_state(ElementState::UserInteracted) && is_valid(element) == false;
    case PlaceholderShown: return is_placeholder_shown(element);
    case ReadOnly: return element.is_html_element() && !is_read_write(element);
    case ReadWrite: return is_read_write(element);
    default: return false;
  }
}

}  // namespace

bool matches_type(const SimpleSelector& part, const Element& element) {
  if (part.ns && *part.ns != element.ns()) return false;
  if (part.name == part.lower_name) return part.name == element.local_name() || part.name.empty();
  return element.local_name() == (ignores_name_case(element) ? part.lower_name : part.name);
}

bool matches_id(const SimpleSelector& part, const Element& element) {
  const std::string_view id = element.id();
  return element.document().in_quirks_mode() ? equals_ignoring_case(id, part.value) : id == part.value;
}

bool matches_class(const SimpleSelector& part, const Element& element) {
  const std::string* classes = element.attribute("class"_atom);
  if (!classes || classes->size() < part.value.size()) return false;
  return includes_word(*classes, part.value) ||
         (element.document().in_quirks_mode() &&
          passes_ignoring_case(AttributeTest::Includes, *classes, part.value));
}

bool matches_attribute(const SimpleSelector& part, const Element& element) {
  const bool is_html = ignores_name_case(element);
  // As in Chromium, `[viewbox]` finds SVG's `viewBox` in an HTML document.
  const bool is_foreign = !element.is_html_element() && element.document().is_html();
  const Atom name = is_html ? part.lower_name : part.name;
  const bool ignores_case =
      part.value_case == ValueCase::Ignored || (is_html && part.value_case == ValueCase::IgnoredInHtml);
  return std::ranges::any_of(element.attribute_list(), [&](const Attribute& attribute) {
    const bool is_named =
        attribute.name.local == name || (is_foreign && equals_ignoring_case(attribute.name.local, name));
    if (!is_named || (part.ns && *part.ns != attribute.name.ns)) return false;
    return (ignores_case ? passes_ignoring_case : passes)(part.test, attribute.value, part.value);
  });
}

bool matches_state(const SimpleSelector& part, const Element& element) {
  using enum PseudoClass;
  switch (part.pseudo_class) {
    case Active: return element.has_state(ElementState::Active);
    case Hover: return element.has_state(ElementState::Hover);
    case Focus: return element.has_state(ElementState::Focus);
    case FocusVisible: return element.has_state(ElementState::FocusVisible);
    case FocusWithin: return element.has_state(ElementState::FocusWithin);
    case Target: return element.has_state(ElementState::Target);
    case Modal: return element.has_state(ElementState::Modal);
    case PopoverOpen: return element.has_state(ElementState::PopoverOpen);
    case AnyLink:
    case Link: return is_link(element);
    case Defined: return element.is_defined();
    case Empty: return is_empty(element);
    case Open: return is_open(element);
    case Root: return element.parent_node() && element.parent_node()->is_document();
    case FirstChild: return !previous_element_sibling(element);
    case LastChild: return !next_element_sibling(element);
    case OnlyChild: return !previous_element_sibling(element) && !next_element_sibling(element);
    case State: {
      const auto* states = element.find_supplement<CustomStateSet>();
      return states && states->has(part.words[0]);
    }
    case Dir: return equals_ignoring_case(part.words[0], is_right_to_left(element) ? "rtl" : "ltr");
    case Lang:
      return std::ranges::any_of(part.words,
                                 [&](const std::string& range) { return has_language(element, range); });
    default: return matches_form_state(part.pseudo_class, element);
  }
}

}  // namespace skiff::web::css
