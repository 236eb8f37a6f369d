#pragma once

#include "host/driver/input.h"

namespace skiff::serve::webdriver {

// The keys and buttons that a session holds down, and where its pointer is.
// https://w3c.github.io/webdriver/#input-state
class InputState {
 public:
  // `key` is one character, or one of the standard's private-use code points.
  Task<Result<void>> change_key(driver::Tab& tab, std::string key, bool is_down);
  Task<Result<void>> type(driver::Tab& tab, std::string_view text);
  // 0 is the left one, as in the DOM.
  Task<Result<void>> change_button(driver::Tab& tab, int64_t button, bool is_down);
  Task<Result<void>> move_to(driver::Tab& tab, driver::Point point);
  Task<Result<void>> turn_wheel(driver::Tab& tab, driver::Point point, double right, double down) const;
  Task<Result<void>> release_all(driver::Tab& tab);

  bool is_dragging() const { return !buttons_.empty(); }

  driver::Point position;
  // What was typed into the open prompt.
  std::optional<std::string> prompt_text;

 private:
  Task<Result<void>> release_keys(driver::Tab& tab);
  Task<Result<void>> send_mouse(driver::Tab& tab, std::string_view type, int64_t button, int count) const;

  unsigned modifiers_ = 0;
  std::vector<std::string> keys_;
  std::set<int64_t> buttons_;
  struct {
    int64_t button = -1;
    io::Milliseconds time = 0;
    int count = 0;
  } last_press_;
};

}  // namespace skiff::serve::webdriver
