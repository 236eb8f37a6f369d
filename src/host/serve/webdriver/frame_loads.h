#pragma once

#include "host/driver/tab.h"

namespace skiff::serve::webdriver {

// Which of a tab's frames are on their way to another document.
class FrameLoads {
 public:
  void on_event(std::string_view method, const Json& params);
  // A navigation has been asked for, and may yet come to nothing.
  void expect(const std::string& frame);
  // Until the frame has loaded, or only parsed, its document. A dialog or the tab's closing ends the wait.
  Task<Result<void>> wait(driver::Tab& tab, std::string frame, bool only_parsed, io::Deadline deadline);

 private:
  std::map<std::string, io::Milliseconds> expected_until_;
  std::set<std::string> loading_;
  std::set<std::string> parsing_;
  io::Condition changed_;
};

}  // namespace skiff::serve::webdriver
