#pragma once

#include <string>

#include "base/result.h"

// The start-up snapshot lies beside the program, as skiff-engine.snapshot.
namespace skiff::process {

Result<void> write_snapshot_file(const std::string& path, std::string_view bytes);
// Mapped for the life of the process.
Result<std::string_view> map_snapshot_file();

}  // namespace skiff::process
