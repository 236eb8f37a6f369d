#pragma once

#include <string>

#include "host/io/loop.h"

namespace skiff::batch {

struct Tally {
  // Records so far, also those of earlier runs.
  int64_t done = 0;
  int64_t failed = 0;
  int64_t left = 0;
};

// One line on standard error, which must be a terminal. It is wiped when this ends.
class ProgressBar {
 public:
  explicit ProgressBar(int64_t done_before) : done_before_(done_before) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void draw(const Tally& tally) const;

 private:
  int64_t done_before_;
  io::Milliseconds started_ = io::now();
};

}  // namespace skiff::batch
