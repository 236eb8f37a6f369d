#include "host/store/private_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/strings.h"
#include "host/io/fd.h"
#include "host/io/files.h"
#include "host/io/process.h"

namespace skiff::store {
namespace {

std::string path_of(const io::Fd& file) { return concat("/proc/self/fd/", file.get()); }

Result<void> write_and_link(const io::Fd& draft, std::string_view bytes, const std::string& path) {
  if (!draft || fchmod(draft.get(), 0600) != 0 || !io::write_all(draft.get(), bytes) ||
      fdatasync(draft.get()) != 0 ||
      linkat(AT_FDCWD, path_of(draft).c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0)
    return io::system_failure("cannot write the file");
  return {};
}

}  // namespace

std::string home_state_folder() { return io::environment_variable("HOME").value_or(".") + "/.local/state"; }

std::string state_folder() {
  return io::environment_variable("XDG_STATE_HOME").value_or(home_state_folder());
}

Result<void> create_private_file(const std::string& folder, const std::string& name, std::string_view bytes) {
  if (!io::make_private_folders(folder) || chmod(folder.c_str(), 0700) != 0)
    return io::system_failure("cannot make the folder");
  const std::string path = concat(folder, "/", name);
  if (const io::Fd unnamed(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600)); unnamed)
    return write_and_link(unnamed, bytes, path);
  // Some file systems have no unnamed files.
  const std::string draft = concat(folder, "/.", io::random_hex(8), ".draft");
  const Result<void> linked =
      write_and_link(io::Fd(open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600)), bytes, path);
  unlink(draft.c_str());
  return linked;
}

Result<std::string> read_plain_file(const std::string& path, size_t max_bytes) {
  const io::Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  if (!file && errno == ENOENT) return fail(no_such_file, "it does not exist");
  if (!file && errno == ELOOP) return fail("it is a symbolic link");
  struct stat facts{};
  if (!file || fstat(file.get(), &facts) != 0) return io::system_failure("it cannot be read");
  if (!S_ISREG(facts.st_mode)) return fail("it is not a regular file");
  if (static_cast<size_t>(facts.st_size) > max_bytes) return fail(concat("it is over ", max_bytes, " bytes"));
  return io::read_file(path_of(file));
}

Result<std::string> read_secret_file(const std::string& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) return io::system_failure(concat("cannot read ", path));
  if ((facts.st_mode & 0077U) != 0)
    return fail(concat(path, " is open to its group or others; chmod 600 it"));
  return io::read_file(path);
}

Result<void> append_private_line(const std::string& path, std::string_view line) {
  TRY(io::make_private_folders(io::parent_folder(path)));
  const io::Fd file(open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
  struct stat facts{};
  if (!file || fstat(file.get(), &facts) != 0) return io::system_failure(concat("cannot write ", path));
  if (S_ISREG(facts.st_mode) && (facts.st_mode & 0077U) != 0) fchmod(file.get(), 0600);
  char last = '\n';
  if (facts.st_size > 0) std::ignore = pread(file.get(), &last, 1, facts.st_size - 1);
  return io::write_all(file.get(), concat(last == '\n' ? "" : "\n", line, '\n'));
}

}  // namespace skiff::store
