#include "host/io/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "base/strings.h"
#include "host/io/fd.h"
#include "host/io/process.h"

namespace skiff::io {

namespace fs = std::filesystem;

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool is_regular_file(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

std::string absolute_path(const std::string& path) {
  std::error_code error;
  return fs::absolute(path, error).lexically_normal();
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? absolute_path(path) : resolved.string();
}

std::string parent_folder(const std::string& path) { return fs::path(absolute_path(path)).parent_path(); }

Result<std::string> read_file(const std::string& path) {
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return system_failure(concat("cannot read ", path));
  std::string bytes;
  std::vector<char> buffer(64U << 10U);
  for (;;) {
    const ssize_t size = read(file.get(), buffer.data(), buffer.size());
    if (size == 0) return bytes;
    if (size > 0)
      bytes.append(buffer.data(), size);
    else if (errno != EINTR)
      return system_failure(concat("cannot read ", path));
  }
}

Result<void> write_file(const std::string& path, std::string_view bytes, FileAccess access) {
  // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
  const bool in_place = exists(path) && !is_regular_file(path);
  const std::string target = in_place ? path : real_path(path);
  const std::string draft = in_place ? target : concat(target, ".", random_hex(4), ".tmp");
  TRY(make_folders(parent_folder(target)));

  const mode_t mode = access == FileAccess::OwnerOnly ? 0600 : 0666;
  const Fd file(open(draft.c_str(), O_WRONLY | O_CLOEXEC | (in_place ? 0 : O_CREAT | O_EXCL), mode));
  if (file && write_all(file.get(), bytes) && (in_place || std::rename(draft.c_str(), target.c_str()) == 0))
    return {};
  auto failure = system_failure(concat("cannot write ", path));
  if (!in_place) unlink(draft.c_str());
  return failure;
}

Result<void> make_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return fail(concat("cannot make the folder ", path, ": ", error.message()));
  return {};
}

std::vector<std::string> files_by_age(const std::string& folder) {
  std::error_code error;
  std::multimap<fs::file_time_type, std::string> dated;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
    dated.emplace(entry->last_write_time(error), entry->path());
  std::vector<std::string> paths;
  paths.reserve(dated.size());
  for (auto& [time, path] : dated) paths.push_back(std::move(path));
  return paths;
}

Result<void> make_private_folders(const std::string& path) {
  if (exists(path)) return {};
  TRY(make_private_folders(parent_folder(path)));
  if (mkdir(path.c_str(), 0700) != 0) return system_failure(concat("cannot make the folder ", path));
  return {};
}

std::string temporary_path(std::string_view prefix) {
  return concat(environment_variable("TMPDIR").value_or("/tmp"), "/", prefix, "-", random_hex(8));
}

Result<std::string> make_temporary_folder(std::string_view prefix) {
  std::string path = temporary_path(prefix);
  if (mkdir(path.c_str(), 0700) != 0) return system_failure(concat("cannot make the folder ", path));
  return path;
}

void remove_tree(const std::string& path) {
  std::error_code error;
  fs::remove_all(path, error);
}

}  // namespace skiff::io
