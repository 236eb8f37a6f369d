#pragma once

#include "host/io/async.h"
#include "host/tools/governed/gif.h"

namespace skiff::tools::governed {

struct Slot;

// A GIF of one tab, kept in memory.
class Recording {
 public:
  // A PNG of the tab; empty to skip this moment. An error ends the recording.
  using Camera = std::function<Task<Result<std::string>>()>;

  Recording(Slot& recorded, std::string recorded_host, Camera camera);

  // Takes the first frame, and goes on by itself.
  Task<Result<void>> start();
  Task<> stop();

  // "recording", "stopped" or "expired"
  std::string_view state() const;
  io::Milliseconds duration() const { return ended_.value_or(io::now()) - began_; }
  // Once it has stopped.
  const std::string& gif() const { return file_; }

  Slot& slot;
  const std::string host;

 private:
  Task<Result<bool>> take_frame();
  Task<> keep_filming();
  void end();

  Camera camera_;
  std::optional<Gif> frames_;
  std::string last_png_;
  std::string file_;
  io::Milliseconds began_ = io::now();
  std::optional<io::Milliseconds> ended_;
  io::Timer expiry_;
  io::Jobs filming_;
};

}  // namespace skiff::tools::governed
