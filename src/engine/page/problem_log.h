#pragma once

#include <deque>
#include <map>

#include "engine/page/page_observer.h"

namespace skiff::page {

// Something that the browser itself has to say about a page, such as a failed or a forbidden request.
struct Problem {
  // As a Log.LogEntry has them.
  std::string_view source;
  std::string text;
  std::string url;
  std::string request_id;
  // Why a request failed, if one did.
  std::optional<Error> error;
  std::string origin;
  double wall_time_ms = 0;
};

// The latest problems of the page's present document, for clients that ask late.
class ProblemLog final : public PageObserver {
 public:
  const std::deque<Problem>& all() const { return problems_; }
  void add_message(const Frame& frame, std::string_view text);
  void clear() { problems_.clear(); }

  void did_commit(Frame& frame) override;
  void did_receive_response(const Request& request, const web::ResponseHead& head) override;
  void did_fail(const Request& request, const Error& error) override;

  // Each hears of a problem as it arises.
  std::map<const void*, std::function<void(const Problem&)>> listeners;

 private:
  void add(Problem problem);

  std::deque<Problem> problems_;
};

// The Network.BlockedReason of a request that was never sent, or the empty string.
std::string_view blocked_reason(const Error& error);

}  // namespace skiff::page
