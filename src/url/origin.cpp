#include "url/origin.h"

#include <atomic>

#include "base/strings.h"
#include "url/host.h"

namespace skiff::url {

Origin::Origin() {
  static std::atomic<uint64_t> last_id;
  opaque_id_ = ++last_id;
}

Origin::Origin(std::string scheme, std::string host, std::optional<uint16_t> port)
    : scheme_(std::move(scheme)), host_(std::move(host)), port_(port) {}

bool Origin::is_potentially_trustworthy() const {
  return !is_opaque() && (scheme_ == "https" || scheme_ == "wss" || is_loopback_host(host_));
}

std::string Origin::serialize() const {
  if (is_opaque()) return "null";
  return port_ ? concat(scheme_, "://", host_, ':', *port_) : concat(scheme_, "://", host_);
}

}  // namespace skiff::url
