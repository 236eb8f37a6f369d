#pragma once

#include "base/json.h"
#include "host/io/async.h"

namespace skiff::driver {

struct Download {
  enum class State : uint8_t { InProgress, Saved, Failed };

  std::string id;
  std::string url;
  std::string name;
  State state = State::InProgress;
  std::string path;
  int64_t bytes = 0;
};

// One context's downloads. The browser writes each under its id in a staging folder, and a finished one moves
// to that folder's parent under its own name.
class Downloads {
 public:
  void stage_in(std::string folder) { staging_ = std::move(folder); }
  // These take the parameters of Browser.downloadWillBegin and Browser.downloadProgress, which tell of every
  // context's downloads.
  void on_begin(const Json& params, bool is_from_our_tab);
  void on_progress(const Json& params);

  // Lists the downloads of a context that this one replaces. Those in progress have failed.
  void inherit(const Downloads& earlier);

  const std::vector<Download>& all() const { return ours_; }
  // The names of those that have begun since the last call.
  std::vector<std::string> take_new_names();
  // Waits for a new one, which then no longer counts as new.
  Task<> wait_until_begun(io::Milliseconds limit);
  Task<> wait_until_idle(io::Milliseconds limit);

 private:
  std::string staging_;
  std::vector<Download> ours_;
  // A subframe's may be ours too, which shows when its file turns up in our folder.
  std::map<std::string, Download> unclaimed_;
  size_t announced_ = 0;
  io::Condition changed_;
};

}  // namespace skiff::driver
