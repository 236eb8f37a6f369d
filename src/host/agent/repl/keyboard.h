#pragma once

#include <optional>

#include "host/io/fd.h"

namespace skiff::agent {

// Blocking reads of standard input, which another thread can break off.
class Keyboard {
 public:
  Keyboard();

  // Nothing at the end of input, or when broken off.
  std::optional<char> next_byte();
  // Whether a byte comes within a moment, as those of one key do.
  bool has_more();
  bool has_ended() const { return has_ended_; }

  // From any thread. It holds until resume().
  void break_off();
  void resume();

 private:
  io::Fd wake_;
  std::string unread_;
  size_t position_ = 0;
  bool has_ended_ = false;
};

}  // namespace skiff::agent
