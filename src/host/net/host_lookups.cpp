#include "host/net/host_lookups.h"

namespace skiff::net {
namespace {

// As long as libcurl keeps an address.
constexpr io::Milliseconds found_lifetime = 60000;
// Long enough for one page's requests, and too short to spoil a retry.
constexpr io::Milliseconds failure_lifetime = 250;
// Enough for the pages that load at once. A batch meets thousands.
constexpr size_t max_names = 128;

}  // namespace

struct HostLookups::Name {
  bool is_known() const { return io::now() < expires; }

  io::Semaphore looking{1};
  Result<void> outcome;
  uint64_t reports = 0;
  io::Milliseconds expires = 0;
};

void HostLookups::Turn::report(const Result<void>& outcome) {
  if (!name_) return;
  name_->outcome = outcome;
  ++name_->reports;
  name_->expires = io::now() + (outcome ? found_lifetime : failure_lifetime);
  *this = {};
}

Task<Result<HostLookups::Turn>> HostLookups::wait_for(std::string host) {
  if (names_.size() >= max_names) names_.clear();
  std::shared_ptr<Name>& entry = names_[host];
  if (!entry) entry = std::make_shared<Name>();
  const std::shared_ptr<Name> name = entry;
  if (!name->is_known()) {
    const uint64_t reports = name->reports;
    io::Semaphore::Permit permit = co_await name->looking.acquire();
    if (name->reports == reports) co_return Turn(name, std::move(permit));
  }
  co_return name->outcome.transform([] { return Turn(); });
}

}  // namespace skiff::net
