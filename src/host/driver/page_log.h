#pragma once

#include <deque>
#include <string>
#include <vector>

#include "base/json.h"

namespace skiff::driver {

// A page's recent console messages and uncaught errors, kept within bounds.
class PageLog {
 public:
  // These take the parameters of Runtime.consoleAPICalled and Runtime.exceptionThrown.
  void add_console_call(const Json& params);
  void add_exception(const Json& params);
  // A Log.LogEntry: of these it keeps the errors, but for failed requests.
  void add_browser_entry(const Json& entry);
  void forget_exceptions() { exceptions_.clear(); }

  // "[<level>] <text>" lines, which are then forgotten.
  std::string drain();
  // How many lines there have ever been, and those of them after the first `count` that are still here.
  uint64_t line_count() const { return line_count_; }
  std::string lines_since(uint64_t count) const;
  const std::vector<std::string>& exceptions() const { return exceptions_; }

 private:
  void add_line(std::string_view level, std::string_view text);

  std::deque<std::string> lines_;
  uint64_t line_count_ = 0;
  size_t bytes_ = 0;
  size_t dropped_ = 0;
  std::vector<std::string> exceptions_;
};

// The text of a Runtime.consoleAPICalled event.
std::string console_text(const Json& params);
// What was thrown, without its stack, from CDP's ExceptionDetails.
std::string exception_message(const Json& details);

}  // namespace skiff::driver
