#include "host/driver/keys.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/driver/errors.h"

// https://www.w3.org/TR/uievents-key/ and https://www.w3.org/TR/uievents-code/
namespace skiff::driver {
namespace {

constexpr unsigned shift_bit = 8;

struct Key {
  std::string value;
  std::string code;
  int legacy_code = 0;
  std::string text;
  unsigned modifier_bit = 0;
};

struct NamedKey {
  std::string_view value;
  int legacy_code;
  std::string_view aliases;
  unsigned modifier_bit = 0;
};

constexpr auto named_keys = std::to_array<NamedKey>({
    {"Enter", 13, "return \\n"},
    {"Escape", 27, "esc"},
    {"Tab", 9},
    {"Backspace", 8},
    {"Delete", 46, "del"},
    {"ArrowLeft", 37, "left"},
    {"ArrowUp", 38, "up"},
    {"ArrowRight", 39, "right"},
    {"ArrowDown", 40, "down"},
    {"PageUp", 33},
    {"PageDown", 34},
    {"End", 35},
    {"Home", 36},
    {"Insert", 45},
    {"CapsLock", 20},
    {"ContextMenu", 93},
    {"Alt", 18, "option", 1},
    {"Control", 17, "ctrl", 2},
    {"Meta", 91, "cmd command", 4},
    {"Shift", 16, "", shift_bit},
});

struct SymbolKey {
  std::string_view characters;
  std::string_view code;
  int legacy_code;
};

constexpr auto symbol_keys = std::to_array<SymbolKey>({
    {" ", "Space", 32},
    {";:", "Semicolon", 186},
    {"=+", "Equal", 187},
    {",<", "Comma", 188},
    {"-_", "Minus", 189},
    {".>", "Period", 190},
    {"/?", "Slash", 191},
    {"`~", "Backquote", 192},
    {"[{", "BracketLeft", 219},
    {"\\|", "Backslash", 220},
    {"]}", "BracketRight", 221},
    {"'\"", "Quote", 222},
});

char shifted(char c) {
  if (is_ascii_digit(c)) return ")!@#$%^&*("[c - '0'];
  for (const SymbolKey& symbol : symbol_keys)
    if (symbol.characters.front() == c) return symbol.characters.back();
  return to_ascii_upper(c);
}

Key character_key(std::string_view character) {
  Key key{.value = std::string(character), .text = std::string(character)};
  char c = to_ascii_upper(character.front());
  if (const size_t digit = std::string_view(")!@#$%^&*(").find(c); digit != std::string_view::npos)
    c = static_cast<char>('0' + digit);
  if (is_ascii_alphanumeric(c)) {
    key.code = concat(is_ascii_digit(c) ? "Digit" : "Key", c);
    key.legacy_code = static_cast<unsigned char>(c);
  }
  for (const SymbolKey& symbol : symbol_keys)
    if (symbol.characters.contains(c))
      return {key.value, std::string(symbol.code), symbol.legacy_code, key.text};
  return key;
}

std::optional<Key> find_key(std::string_view name) {
  if (name == "\n" || name == "\r") name = "Enter";
  if (name == "\t") name = "Tab";
  if (equals_ignoring_case(name, "space")) name = " ";
  if (name.empty()) return std::nullopt;
  size_t length = 0;
  next_code_point(name, length);
  if (length == name.size()) return character_key(name);

  for (const auto& [value, legacy_code, aliases, modifier_bit] : named_keys)
    if (equals_ignoring_case(name, value) || has_token(aliases, to_ascii_lower(name)))
      return Key{std::string(value), concat(value, modifier_bit != 0 ? "Left" : ""), legacy_code,
                 value == "Enter" ? "\r" : "", modifier_bit};
  const int64_t function =
      to_ascii_upper(name.front()) == 'F' ? parse_integer(name.substr(1)).value_or(0) : 0;
  if (function < 1 || function > 12) return std::nullopt;
  return Key{concat("F", function), concat("F", function), 111 + static_cast<int>(function)};
}

Json key_event(const Key& key, bool is_down, unsigned modifiers) {
  const bool types = is_down && !key.text.empty() && (modifiers & ~shift_bit) == 0;
  const std::string_view press = types ? "keyDown" : "rawKeyDown";
  Json event{{"type", is_down ? press : "keyUp"},
             {"key", key.value},
             {"code", key.code},
             {"windowsVirtualKeyCode", key.legacy_code},
             {"modifiers", modifiers}};
  if (types) event.set("text", key.text);
  return event;
}

}  // namespace

Result<Json> single_key_event(std::string_view name, bool is_down, unsigned& modifiers) {
  std::optional<Key> key = find_key(name);
  if (!key) return fail(invalid_params, concat("unknown key '", name, "'"));
  modifiers = is_down ? modifiers | key->modifier_bit : modifiers & ~key->modifier_bit;
  if ((modifiers & shift_bit) != 0 && key->value.size() == 1)
    key->value = key->text = shifted(key->value.front());
  return key_event(*key, is_down, modifiers);
}

Result<KeyPress> KeyPress::parse(std::string_view text) {
  std::vector<Key> keys;
  unsigned modifiers = 0;
  KeyPress press;
  for (std::string_view rest = text; keys.empty() || !rest.empty();) {
    const size_t plus = std::min(rest.find('+', 1), rest.size());
    const bool is_last = plus + 1 >= rest.size();
    std::optional<Key> key = find_key(is_last ? rest : rest.substr(0, plus));
    if (!key || (!is_last && key->modifier_bit == 0))
      return fail(invalid_params, concat("unknown key '", text,
                                         "'; give one character or a name such as Enter, Tab, "
                                         "ArrowDown or Control+a, and use fill for text"));
    if ((modifiers & shift_bit) != 0 && key->code.starts_with("Key"))
      key->value = key->text = to_ascii_upper(key->text);
    modifiers |= key->modifier_bit;
    press.name += concat(keys.empty() ? "" : "+", key->value);
    press.events.push_back(key_event(*key, true, modifiers));
    keys.push_back(std::move(*key));
    rest.remove_prefix(is_last ? rest.size() : plus + 1);
  }
  for (; !keys.empty(); keys.pop_back()) {
    modifiers &= ~keys.back().modifier_bit;
    press.events.push_back(key_event(keys.back(), false, modifiers));
  }
  return press;
}

}  // namespace skiff::driver
