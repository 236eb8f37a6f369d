#pragma once

#include "host/agent/repl/history_file.h"
#include "host/agent/repl/line_editor.h"
#include "host/io/async.h"
#include "host/io/signal_watcher.h"

namespace skiff::agent {

// The user's side of a REPL: lines from a terminal or a pipe, and Ctrl-C.
class Console {
 public:
  Console();

  bool is_terminal() const { return is_terminal_; }
  // Pages keep running meanwhile.
  Task<TypedLine> read(LinePrompt prompt);
  // Gives the index of the choice that the user names, by its number or its first letters.
  Task<std::optional<size_t>> choose(std::string question, std::vector<std::string_view> choices);
  void remember(const std::string& entry);
  // Resolved by the next Ctrl-C. It replaces the one before.
  io::Promise<> next_interrupt() { return interrupt_ = {}; }

 private:
  TypedLine read_plainly(const LinePrompt& prompt);

  bool is_terminal_;
  Keyboard keyboard_;
  HistoryFile history_;
  std::unique_ptr<LineEditor> editor_;
  io::Promise<> interrupt_;
  io::SignalWatcher signals_;
};

}  // namespace skiff::agent
