#pragma once

#include <functional>
#include <memory>

#include "host/agent/repl/catalogue.h"
#include "host/agent/repl/keyboard.h"

namespace skiff::agent {

struct TypedLine {
  enum class Kind : uint8_t { Text, Interrupted, End };

  Kind kind = Kind::Text;
  std::string text;
};

// The keys that switch JS mode on and off. On a terminal each is a whole line as soon as it is pressed.
inline constexpr char enter_js_key = '!';
inline constexpr char leave_js_key = '\x1B';

struct LinePrompt {
  std::string text;
  // One of the two above, or 0.
  char mode_key = 0;
  std::function<Completions(std::string_view line)> complete;
};

// Editing, history and completion on a terminal, by libedit. It draws on standard error.
class LineEditor {
 public:
  // Null when libedit cannot be loaded.
  static std::unique_ptr<LineEditor> open(Keyboard& keyboard, size_t max_history);
  virtual ~LineEditor() = default;

  // Blocks.
  virtual TypedLine read(const LinePrompt& prompt) = 0;
  virtual void remember(const std::string& entry) = 0;
};

}  // namespace skiff::agent
