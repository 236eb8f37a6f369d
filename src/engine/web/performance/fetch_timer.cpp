#include "engine/web/performance/fetch_timer.h"

#include "base/strings.h"
#include "engine/web/fetch/fetch_request.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

void FetchTimer::start(const GlobalScope& client, const FetchRequest& request) {
  if (!request.url.is_http() || request.destination == "worker") return;
  url_ = request.url.href();
  start_ = client.now();
  facts_.initiator_type = request.initiator_type;
  if (!facts_.initiator_type.empty()) return;
  facts_.initiator_type = request.destination == "style"   ? "link"
                          : request.destination == "image" ? "img"
                                                           : request.destination;
}

void FetchTimer::receive(const GlobalScope& client, const ResponseHead& head) {
  if (head.is_cors_same_origin()) facts_.status = head.status;
  // https://fetch.spec.whatwg.org/#concept-tao-check
  const std::string allowed = replace_all(head.headers.get("timing-allow-origin").value_or(""), ",", " ");
  if (head.type != ResponseType::Basic && !has_token(allowed, "*") &&
      !has_token(allowed, client.origin().serialize()))
    return;
  facts_.protocol = head.protocol;
  facts_.response_start = client.now();
}

void FetchTimer::finish(GlobalScope& client) {
  if (url_.empty() || !client.is_active()) return;
  Timeline::of(client).add(*js::make<PerformanceResourceTiming>("resource", std::move(url_), start_,
                                                                client.now(), std::move(facts_)));
}

}  // namespace skiff::web
