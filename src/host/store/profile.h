#pragma once

#include "host/io/fd.h"
#include "host/store/state.h"

namespace skiff::store {

// The folder of --profile-dir, which one Skiff at a time may use.
class Profile {
 public:
  static Result<Profile> open(const std::string& folder);

  Result<State> load() const;
  Result<void> save(const State& state);

 private:
  Profile(std::string state_path, io::Fd lock) : state_path_(std::move(state_path)), lock_(std::move(lock)) {}

  std::string state_path_;
  io::Fd lock_;
  std::string last_saved_;
};

}  // namespace skiff::store
