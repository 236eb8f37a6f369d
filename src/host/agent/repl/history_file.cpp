#include "host/agent/repl/history_file.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/strings.h"
#include "host/agent/preferences.h"
#include "host/io/fd.h"
#include "host/io/files.h"
#include "host/io/terminal.h"

namespace skiff::agent {
namespace {

constexpr std::string_view version_line = "skiff history 1\n";

std::string line_of(const std::string& entry) {
  return replace_all(replace_all(entry, "\\", "\\\\"), "\n", "\\n") + '\n';
}

std::string entry_of(std::string_view line) {
  std::string entry;
  for (size_t i = 0; i < line.size(); ++i) {
    const bool is_escaped = line[i] == '\\' && i + 1 < line.size();
    i += is_escaped;
    entry += is_escaped && line[i] == 'n' ? '\n' : line[i];
  }
  return entry;
}

// Appending lets several REPLs share the file.
Result<void> append_line(const std::string& path, const std::string& line) {
  TRY(io::make_private_folders(io::parent_folder(path)));
  const io::Fd file(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  if (!file) return io::system_failure("cannot write " + path);
  return io::write_all(file.get(), concat(lseek(file.get(), 0, SEEK_END) == 0 ? version_line : "", line));
}

}  // namespace

HistoryFile::HistoryFile() : path_(user_file("XDG_STATE_HOME", ".local/state", "history")) {
  const std::string text = io::read_file(path_).value_or("");
  if (text.empty()) return;
  if (!text.starts_with(version_line)) {
    io::print_line(STDERR_FILENO,
                   concat("History is off: ", path_, " is not in a format that this Skiff knows."));
    is_writable_ = false;
    return;
  }
  for (const std::string_view line : split(std::string_view(text).substr(version_line.size()), '\n'))
    if (!line.empty()) entries_.push_back(entry_of(line));
  if (entries_.size() < 2 * max_entries) return;
  entries_.erase(entries_.begin(), entries_.end() - max_entries);
  std::string kept(version_line);
  for (const std::string& entry : entries_) kept += line_of(entry);
  std::ignore = io::write_file(path_, kept, io::FileAccess::OwnerOnly);
}

void HistoryFile::append(const std::string& entry) {
  if (!is_writable_) return;
  const Result<void> written = append_line(path_, line_of(entry));
  is_writable_ = written.has_value();
  if (!written) io::print_line(STDERR_FILENO, "History is off: " + written.error().message);
}

}  // namespace skiff::agent
