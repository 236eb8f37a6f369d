#include "host/agent/repl/console.h"

#include <unistd.h>

#include <thread>

#include <sys/socket.h>
#include "base/strings.h"
#include "base/text_file.h"
#include "host/io/terminal.h"

namespace skiff::agent {

Console::Console()
    : is_terminal_(isatty(STDIN_FILENO) && isatty(STDERR_FILENO)), signals_({SIGINT}, [this] {
        interrupt_.resolve();
        keyboard_.break_off();
      }) {
  if (is_terminal_) editor_ = LineEditor::open(keyboard_, HistoryFile::max_entries);
  if (editor_)
    for (const std::string& entry : history_.entries()) editor_->remember(entry);
}

TypedLine Console::read_plainly(const LinePrompt& prompt) {
  if (is_terminal_) std::ignore = io::write_all(STDERR_FILENO, prompt.text);
  std::string bytes;
  for (std::optional<char> byte = keyboard_.next_byte(); byte != '\n'; byte = keyboard_.next_byte()) {
    if (!byte && !keyboard_.has_ended()) return {TypedLine::Kind::Interrupted};
    if (!byte && bytes.empty()) return {TypedLine::Kind::End};
    if (!byte) break;
    bytes += *byte;
  }
  if (bytes.ends_with('\r')) bytes.pop_back();
  return {.text = decode_text_file(bytes)};
}

Task<TypedLine> Console::read(LinePrompt prompt) {
  auto ends = io::socket_pair(SOCK_STREAM);
  if (!ends) co_return TypedLine{TypedLine::Kind::End};
  const io::Promise<> ready;
  const io::Stream news(std::move(ends->first), [ready](std::string_view) { ready.resolve(); });
  TypedLine line;
  keyboard_.resume();
  // The thread closes its end when it has the line. Cancelling this task stops it, and joins it.
  std::jthread reader([&, sender = std::move(ends->second)](const std::stop_token& stop) mutable {
    const std::stop_callback on_stop(stop, [this] { keyboard_.break_off(); });
    line = editor_ ? editor_->read(prompt) : read_plainly(prompt);
    sender = io::Fd();
  });
  co_await ready;
  reader.join();
  co_return line;
}

Task<std::optional<size_t>> Console::choose(std::string question, std::vector<std::string_view> choices) {
  for (size_t i = 0; i < choices.size(); ++i) question += concat(i ? ", " : " ", i + 1, ") ", choices[i]);
  for (;;) {
    io::print_line(STDERR_FILENO, question);
    const TypedLine line = co_await read({.text = "? "});
    const std::string_view answer = trim(line.text);
    if (answer.empty()) co_return std::nullopt;
    for (size_t i = 0; i < choices.size(); ++i)
      if (answer == concat(i + 1) || starts_with_ignoring_case(choices[i], answer)) co_return i;
    // A pipe's next lines are commands, not second tries.
    if (!is_terminal_) co_return std::nullopt;
  }
}

void Console::remember(const std::string& entry) {
  if (editor_) editor_->remember(entry);
  history_.append(entry);
}

}  // namespace skiff::agent
