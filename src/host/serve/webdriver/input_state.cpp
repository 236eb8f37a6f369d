#include "host/serve/webdriver/input_state.h"

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Tab;

constexpr char32_t release_modifiers = 0xE000;
constexpr io::Milliseconds double_click_time = 500;
constexpr auto button_names = std::to_array<std::string_view>({"left", "middle", "right", "back", "forward"});
constexpr auto button_bits = std::to_array<unsigned>({1, 4, 2, 8, 16});

// https://w3c.github.io/webdriver/#dfn-normalized-key-value
std::string name_of(const std::string& key) {
  // From U+E000, with _ for the keys that the driver's keyboard lacks; then from U+E050.
  static const std::vector<std::string_view> main_block = split_on_whitespace(
      "_ _ _ Backspace Tab _ Enter Enter Shift Control Alt _ Escape Space PageUp PageDown End Home ArrowLeft "
      "ArrowUp ArrowRight "
      "ArrowDown Insert Delete ; = 0 1 2 3 4 5 6 7 8 9 * + , - . / _ _ _ _ _ _ _ F1 F2 F3 F4 F5 F6 F7 F8 F9 "
      "F10 F11 F12 Meta");
  static const std::vector<std::string_view> right_block = split_on_whitespace(
      "Shift Control Alt Meta PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown Insert Delete");
  size_t end = 0;
  const char32_t c = next_code_point(key, end);
  if (c == '\b') return "Backspace";
  std::string_view name = key;
  if (c - 0xE000 < main_block.size()) name = main_block[c - 0xE000];
  if (c - 0xE050 < right_block.size()) name = right_block[c - 0xE050];
  return name == "_" && key != "_"
             ? concat("U+E0", "0123456789ABCDEF"[(c >> 4U) & 0xFU], "0123456789ABCDEF"[c & 0xFU])
             : std::string(name);
}

}  // namespace

Task<Result<void>> InputState::change_key(Tab& tab, std::string key, bool is_down) {
  const bool was_down = std::erase(keys_, key) > 0;
  if (!is_down && !was_down) co_return {};
  Json event = CO_UNWRAP(driver::single_key_event(name_of(key), is_down, modifiers_));
  if (is_down) keys_.push_back(key);
  co_return driver::tolerate_effects(
      co_await tab.call("Input.dispatchKeyEvent", event.set("autoRepeat", is_down && was_down)));
}

Task<Result<void>> InputState::release_keys(Tab& tab) {
  while (!keys_.empty()) CO_TRY(change_key(tab, keys_.back(), false));
  co_return {};
}

// https://w3c.github.io/webdriver/#dfn-dispatch-actions-for-a-string
Task<Result<void>> InputState::type(Tab& tab, std::string_view text) {
  constexpr std::string_view shift = "\uE008";
  for (size_t end = 0; end < text.size() && !tab.dialog();) {
    const size_t start = end;
    const char32_t c = next_code_point(text, end);
    const std::string key(text.substr(start, end - start));
    if (c == '\r') continue;
    if (c == release_modifiers) {
      CO_TRY(release_keys(tab));
    } else if (is_one_of(name_of(key), {"Shift", "Control", "Alt", "Meta"})) {
      CO_TRY(change_key(tab, key, !std::ranges::contains(keys_, key)));
    } else {
      const bool needs_shift =
          (is_ascii_upper(c) ||
           (key.size() == 1 && std::string_view("~!@#$%^&*()_+{}|:\"<>?").contains(key))) &&
          !std::ranges::contains(keys_, shift);
      if (needs_shift) CO_TRY(change_key(tab, std::string(shift), true));
      CO_TRY(change_key(tab, key, true));
      CO_TRY(change_key(tab, key, false));
      if (needs_shift) CO_TRY(change_key(tab, std::string(shift), false));
    }
  }
  co_return co_await release_keys(tab);
}

Task<Result<void>> InputState::send_mouse(Tab& tab, std::string_view type, int64_t button, int count) const {
  unsigned held = 0;
  for (const int64_t each : buttons_) held |= button_bits.at(each);
  co_return driver::tolerate_effects(co_await tab.call(
      "Input.dispatchMouseEvent", {{"type", type},
                                   {"x", position.x},
                                   {"y", position.y},
                                   {"modifiers", modifiers_},
                                   {"button", button < 0 ? "none" : button_names.at(button)},
                                   {"buttons", held},
                                   {"clickCount", count}}));
}

Task<Result<void>> InputState::change_button(Tab& tab, int64_t button, bool is_down) {
  if (buttons_.contains(button) == is_down) co_return {};
  if (is_down) {
    const bool repeats = last_press_.button == button && io::now() - last_press_.time < double_click_time;
    last_press_ = {button, io::now(), repeats ? last_press_.count + 1 : 1};
    buttons_.insert(button);
  } else {
    buttons_.erase(button);
  }
  co_return co_await send_mouse(tab, is_down ? "mousePressed" : "mouseReleased", button, last_press_.count);
}

Task<Result<void>> InputState::move_to(Tab& tab, driver::Point point) {
  if (point.x != position.x || point.y != position.y) last_press_.button = -1;
  position = point;
  return send_mouse(tab, "mouseMoved", buttons_.empty() ? -1 : *buttons_.begin(), 0);
}

Task<Result<void>> InputState::turn_wheel(Tab& tab, driver::Point point, double right, double down) const {
  co_return driver::tolerate_effects(
      co_await tab.call("Input.dispatchMouseEvent", {{"type", "mouseWheel"},
                                                     {"x", point.x},
                                                     {"y", point.y},
                                                     {"deltaX", right},
                                                     {"deltaY", down},
                                                     {"modifiers", modifiers_}}));
}

Task<Result<void>> InputState::release_all(Tab& tab) {
  while (!buttons_.empty()) CO_TRY(change_button(tab, *buttons_.begin(), false));
  position = {};
  last_press_ = {};
  co_return co_await release_keys(tab);
}

}  // namespace skiff::serve::webdriver
