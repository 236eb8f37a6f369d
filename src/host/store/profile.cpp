#include "host/store/profile.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/strings.h"
#include "host/io/files.h"

namespace skiff::store {

Result<Profile> Profile::open(const std::string& folder) {
  if (!io::exists(folder)) {
    TRY(io::make_folders(folder));
    chmod(folder.c_str(), 0700);
  }
  io::Fd lock(::open(concat(folder, "/lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock) return io::system_failure(concat("cannot open the profile ", folder));
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
    return fail(concat("another Skiff is using the profile ", folder));
  // A killed process may have left the draft that it was writing.
  for (const std::string& path : io::files_by_age(folder))
    if (path.ends_with(".tmp") && path.substr(path.rfind('/')).starts_with("/state.json."))
      io::remove_tree(path);
  return Profile(concat(folder, "/state.json"), std::move(lock));
}

Result<State> Profile::load() const {
  return io::exists(state_path_) ? read_state_file(state_path_) : State();
}

Result<void> Profile::save(const State& state) {
  std::string text = serialize_state(state);
  if (text == last_saved_) return {};
  TRY(io::write_file(state_path_, text, io::FileAccess::OwnerOnly));
  last_saved_ = std::move(text);
  return {};
}

}  // namespace skiff::store
