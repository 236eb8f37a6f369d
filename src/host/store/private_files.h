#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

// Files that only their owner may read: mode 0600, in folders that are made with mode 0700.
namespace skiff::store {

inline constexpr ErrorKind no_such_file{"NoSuchFile"};

// $XDG_STATE_HOME, or ~/.local/state.
std::string state_folder();
std::string home_state_folder();

// The file appears whole or not at all, even if the process is killed, and never replaces another. Its folder
// is closed to others. Errors name no path.
Result<void> create_private_file(const std::string& folder, const std::string& name, std::string_view bytes);
// Refuses a symbolic link, anything but a regular file, and a longer one. Errors name no path.
Result<std::string> read_plain_file(const std::string& path, size_t max_bytes);
// Refuses a file that the group or others may use.
Result<std::string> read_secret_file(const std::string& path);
// Adds one line, on a line of its own even if an earlier write was cut short.
Result<void> append_private_line(const std::string& path, std::string_view line);

}  // namespace skiff::store
