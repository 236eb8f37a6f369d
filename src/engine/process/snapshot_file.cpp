#include "engine/process/snapshot_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdio>

#include "base/strings.h"

namespace skiff::process {

Result<void> write_snapshot_file(const std::string& path, std::string_view bytes) {
  // Renamed into place, because a running zygote has the old file mapped.
  const std::string temporary = path + ".new";
  std::FILE* file = std::fopen(temporary.c_str(), "wb");
  const bool is_written = file && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (!file || std::fclose(file) != 0 || !is_written || std::rename(temporary.c_str(), path.c_str()) != 0)
    return fail(concat("cannot write ", path, ": ", std::strerror(errno)));
  return {};
}

Result<std::string_view> map_snapshot_file() {
  std::array<char, PATH_MAX> program{};
  if (readlink("/proc/self/exe", program.data(), program.size() - 1) < 0)
    return fail(concat("cannot find its own program in /proc: ", std::strerror(errno)));
  const std::string path = concat(program.data(), ".snapshot");
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status{};
  void* bytes = file < 0 || fstat(file, &status) != 0
                    ? MAP_FAILED
                    : mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes == MAP_FAILED) return fail(concat("cannot read ", path, ": ", std::strerror(errno)));
  close(file);
  return std::string_view(static_cast<const char*>(bytes), status.st_size);
}

}  // namespace skiff::process
