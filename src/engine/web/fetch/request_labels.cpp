#include "engine/web/fetch/request_labels.h"

#include <atomic>

#include "base/strings.h"

namespace skiff::web {
namespace {

std::atomic<uint64_t> last_serial;

}  // namespace

uint64_t next_request_serial() { return ++last_serial; }
void skip_request_serials(uint64_t count) { last_serial += count; }

std::string request_id(const RequestHome& home, uint64_t serial) {
  return concat(home.target_id.substr(0, 8), '.', serial);
}

std::string request_id(const RequestHome& home, const FetchInfo& fetch) {
  const std::string& loader_id = fetch.request().loader_id;
  return loader_id.empty() ? request_id(home, fetch.id()) : loader_id;
}

std::string_view resource_type(const FetchInfo& fetch) {
  static constexpr auto types =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"document", "Document"},
                                                                    {"iframe", "Document"},
                                                                    {"script", "Script"},
                                                                    {"worker", "Script"},
                                                                    {"style", "Stylesheet"},
                                                                    {"image", "Image"},
                                                                    {"font", "Font"},
                                                                    {"report", "CSPViolationReport"},
                                                                    {"fetch", "Fetch"},
                                                                    {"xmlhttprequest", "XHR"},
                                                                    {"eventsource", "EventSource"},
                                                                    {"beacon", "Ping"}});
  if (fetch.preflight_for() != 0) return "Preflight";
  const FetchRequest& request = fetch.request();
  for (const auto& [name, type] : types)
    if (name == (request.destination.empty() ? request.initiator_type : request.destination)) return type;
  return "Other";
}

std::string_view effective_referrer_policy(const FetchRequest& request) {
  return request.referrer_policy.empty() ? "strict-origin-when-cross-origin"
                                         : std::string_view(request.referrer_policy);
}

void add_labels(Json& params, const FetchInfo& fetch) {
  if (!NetworkObserver::current) return;
  const RequestHome home = NetworkObserver::current->home_of(fetch.client(), fetch.request().frame_id);
  params.set("targetId", home.target_id)
      .set("frameId", home.frame_id)
      .set("requestId", request_id(home, fetch))
      .set("resourceType", resource_type(fetch))
      .set("referrerPolicy", effective_referrer_policy(fetch.request()));
}

}  // namespace skiff::web
