#include "host/browser/document_transfer.h"

namespace skiff::browser {

void DocumentTransfer::begin() {
  in_progress_ = true;
  error_.clear();
}

void DocumentTransfer::end(std::string error) {
  in_progress_ = false;
  error_ = std::move(error);
  ended_.notify();
}

Task<Result<Json>> DocumentTransfer::await_end(io::Milliseconds timeout) {
  const io::Deadline deadline(timeout);
  while (in_progress_ && !deadline.has_passed()) co_await ended_.changed_within(deadline.remaining());
  Json result{{"complete", !in_progress_ && error_.empty()}};
  if (!error_.empty()) result.set("error", error_);
  co_return result;
}

}  // namespace skiff::browser
