#pragma once

#include "base/json.h"
#include "host/io/async.h"

namespace skiff::browser {

// Whether the body of a tab's latest document arrived whole. A page cannot tell: to it, a cut body just ends.
class DocumentTransfer {
 public:
  void begin();
  // `error` is "<Cause>: <detail>", or empty.
  void end(std::string error);

  // LP.awaitDocument {timeout} answers {complete, error?}.
  Task<Result<Json>> await_end(io::Milliseconds timeout);

 private:
  io::Condition ended_;
  std::string error_;
  bool in_progress_ = false;
};

}  // namespace skiff::browser
