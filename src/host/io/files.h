#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace skiff::io {

enum class FileAccess : uint8_t { Shared, OwnerOnly };

bool exists(const std::string& path);
bool is_regular_file(const std::string& path);
std::string absolute_path(const std::string& path);
// Absolute, and with the symbolic links of the part that exists resolved.
std::string real_path(const std::string& path);
std::string parent_folder(const std::string& path);

Result<std::string> read_file(const std::string& path);
// Readers see the old content or the new, never a part. Makes missing folders.
Result<void> write_file(const std::string& path, std::string_view bytes, FileAccess access);
Result<void> make_folders(const std::string& path);
// The paths of a folder's files, least recently written first.
std::vector<std::string> files_by_age(const std::string& folder);

// The missing ones are made for their owner alone.
Result<void> make_private_folders(const std::string& path);
// A path among the temporary files that nobody can guess, with nothing there yet.
std::string temporary_path(std::string_view prefix);
// A new folder that only its owner can enter.
Result<std::string> make_temporary_folder(std::string_view prefix);
void remove_tree(const std::string& path);

}  // namespace skiff::io
