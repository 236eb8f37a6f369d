#include "engine/web/html/parser/character_references.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "url/encoding.h"

namespace skiff::web::parsing {
namespace {

// Inline text, since pointers would each need relocating at start-up.
struct Entity {
  std::string_view name_view() const { return name.data(); }

  std::array<char, 33> name;
  std::array<char, 7> text;
};

// Sorted by name. The few that work without their semicolon appear both ways.
constexpr auto entities = std::to_array<Entity>({
#include "html_entities.inc"
});
constexpr size_t longest_name_without_semicolon = 6;

const Entity* find_entity(std::string_view name) {
  const auto* found = std::ranges::lower_bound(entities, name, {}, &Entity::name_view);
  return found != entities.end() && found->name_view() == name ? found : nullptr;
}

// These two read what follows "&", and return how much of it was a reference.
size_t append_named(std::string& out, std::string_view text, bool in_attribute) {
  const size_t letters = std::ranges::find_if_not(text, is_ascii_alphanumeric) - text.begin();
  if (text.substr(letters).starts_with(';')) {
    if (const Entity* entity = find_entity(text.substr(0, letters + 1))) {
      out += entity->text.data();
      return letters + 1;
    }
  }
  for (size_t length = std::min(letters, longest_name_without_semicolon); length >= 2; --length) {
    // In an attribute, "?a&copy=1" is likelier a query than a sign.
    if (in_attribute && (length < letters || text.substr(length).starts_with('='))) break;
    if (const Entity* entity = find_entity(text.substr(0, length))) {
      out += entity->text.data();
      return length;
    }
  }
  return 0;
}

size_t append_numeric(std::string& out, std::string_view text) {
  constexpr char32_t too_large = 0x110000;
  const bool is_hex = starts_with_ignoring_case(text, "#x");
  const size_t start = is_hex ? 2 : 1;
  size_t end = start;
  char32_t number = 0;
  for (; end < text.size() && (is_hex ? is_ascii_hex_digit(text[end]) : is_ascii_digit(text[end])); ++end)
    number = std::min<char32_t>((number * (is_hex ? 16 : 10)) + hex_digit_value(text[end]), too_large);
  if (end == start) return 0;

  if (number >= 0x80 && number <= 0x9F)
    out += url::decode(std::string(1, static_cast<char>(number)), url::Encoding::windows_1252());
  else
    append_code_point(
        out, number == 0 || number == too_large || is_surrogate(number) ? replacement_character : number);
  return text.substr(end).starts_with(';') ? end + 1 : end;
}

}  // namespace

void append_unescaped(std::string& out, std::string_view text, bool in_attribute) {
  for (size_t ampersand = text.find('&'); ampersand != std::string_view::npos; ampersand = text.find('&')) {
    out += text.substr(0, ampersand);
    text.remove_prefix(ampersand + 1);
    const size_t length =
        text.starts_with('#') ? append_numeric(out, text) : append_named(out, text, in_attribute);
    if (length == 0) out += '&';
    text.remove_prefix(length);
  }
  out += text;
}

std::string_view without_unfinished_reference(std::string_view text) {
  std::string_view head = text;
  while (!head.empty() && is_ascii_alphanumeric(head.back())) head.remove_suffix(1);
  if (head.ends_with('#')) head.remove_suffix(1);
  return head.ends_with('&') ? head.substr(0, head.size() - 1) : text;
}

}  // namespace skiff::web::parsing
