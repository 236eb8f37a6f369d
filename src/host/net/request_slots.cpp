#include "host/net/request_slots.h"

#include <map>

namespace skiff::net {
namespace {

// A share lasts as long as some request holds it or waits for it.
std::shared_ptr<io::Semaphore> share_of(const io::Semaphore& slots, size_t count, const std::string& host) {
  static std::map<std::pair<const io::Semaphore*, std::string>, std::weak_ptr<io::Semaphore>> shares;
  if (const auto share = shares[{&slots, host}].lock()) return share;
  std::erase_if(shares, [](const auto& entry) { return entry.second.expired(); });
  const auto share = std::make_shared<io::Semaphore>(count - (count / 4));
  shares[{&slots, host}] = share;
  return share;
}

}  // namespace

Task<io::Semaphore::Permit> acquire_slot(io::Semaphore& slots, size_t count, std::string host) {
  struct Held {
    std::shared_ptr<io::Semaphore> share;
    io::Semaphore::Permit of_host;
    io::Semaphore::Permit of_all;
  };
  const auto held = std::make_shared<Held>(share_of(slots, count, host));
  held->of_host = co_await held->share->acquire();
  held->of_all = co_await slots.acquire();
  co_return held;
}

}  // namespace skiff::net
