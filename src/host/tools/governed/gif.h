#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "host/io/loop.h"

namespace skiff::tools::governed {

// An animated GIF with one fixed palette, in which each frame holds only the rows that changed.
// https://www.w3.org/Graphics/GIF/spec-gif89a.txt
class Gif {
 public:
  Gif(size_t max_width, size_t max_height, size_t max_bytes)
      : max_width_(max_width), max_height_(max_height), max_bytes_(max_bytes) {}

  // The first frame sets the size. False, with nothing added, when there is no room for it.
  Result<bool> add_frame(const std::string& png, io::Milliseconds time);
  bool is_empty() const { return bytes_.empty(); }
  // The file, with the last frame shown until `time`.
  std::string finish(io::Milliseconds time);

 private:
  void end_last_frame(io::Milliseconds time);

  size_t max_width_, max_height_, max_bytes_;
  size_t width_ = 0, height_ = 0;
  std::string bytes_;
  // Palette indexes.
  std::string last_frame_;
  io::Milliseconds last_time_ = 0;
  size_t last_delay_offset_ = 0;
};

}  // namespace skiff::tools::governed
