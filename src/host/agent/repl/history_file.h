#pragma once

#include <string>
#include <vector>

namespace skiff::agent {

// What was typed in earlier REPLs: a version line, then a line per entry, with \\ and \n escaped.
class HistoryFile {
 public:
  static constexpr size_t max_entries = 1000;

  HistoryFile();

  // Oldest first.
  const std::vector<std::string>& entries() const { return entries_; }
  // A failure is reported once.
  void append(const std::string& entry);

 private:
  std::string path_;
  std::vector<std::string> entries_;
  bool is_writable_ = true;
};

}  // namespace skiff::agent
