#pragma once

#include <map>
#include <vector>

#include "host/browser/light/services/engine_link.h"

namespace skiff::browser {

// Named locks, granted in the order of asking, by which the tabs and workers of a context take turns at
// their databases. docs/channel.md describes the calls.
class LockTable {
 public:
  // An open `locks.request`.
  struct Call {
    EngineLink* link;
    uint32_t id;

    auto operator<=>(const Call&) const = default;
  };

  // Whether it is granted at once. If not, the holders hear `note`, unless that is empty.
  Result<bool> request(Call call, const std::string& name, bool is_shared, std::string_view note);
  // The holder will keep its lock, and those who wait are told.
  void decline(Call call);
  // False if the call is not a lock's.
  bool release(Call call);
  void release_all(EngineLink& link);

 private:
  struct Request {
    Call call;
    bool is_shared;
    bool is_granted = false;
  };
  using Queue = std::vector<Request>;

  void grant_waiting(const std::string& name);

  std::map<std::string, Queue> queues_;
  std::map<Call, std::string> names_;
};

}  // namespace skiff::browser
