#include "engine/web/workers/worker_requests.h"

#include "engine/runtime/event_loop.h"

namespace skiff::web {

WorkerRequests::~WorkerRequests() {
  while (!records_.empty()) end(records_.begin()->first, fail(FetchError::Aborted, "the worker has ended"));
}

void WorkerRequests::tell_page(uint64_t id,
                               std::move_only_function<void(NetworkObserver&, FetchRecord&)> steps) {
  if (!home_.main_loop) return;
  home_.main_loop->post_from_any_thread([record = records_.at(id), steps = std::move(steps)] mutable {
    if (current) steps(*current, *record);
  });
}

void WorkerRequests::will_send(const FetchInfo& fetch, const ResponseHead* redirect) {
  if (!redirect) {
    runtime::EventLoop::current().begin_outside_work();
    records_.emplace(fetch.id(), std::make_shared<FetchRecord>());
  }
  FetchRecord hop;
  hop.serial = fetch.id();
  hop.copy = fetch.request();
  hop.copy.frame_id = home_.frame_id;
  hop.headers = fetch.sent_headers();
  hop.preflighted = fetch.preflight_for();
  tell_page(fetch.id(), [hop = std::move(hop), from = redirect ? std::optional(*redirect) : std::nullopt](
                            NetworkObserver& page, FetchRecord& record) {
    page.will_send(record = hop, from ? &*from : nullptr);
  });
}

void WorkerRequests::did_receive_response(const FetchInfo& fetch, const ResponseHead& head) {
  tell_page(fetch.id(),
            [head](NetworkObserver& page, FetchRecord& record) { page.did_receive_response(record, head); });
}

void WorkerRequests::did_receive_data(const FetchInfo& fetch, std::string_view bytes) {
  tell_page(fetch.id(), [copy = std::string(bytes)](NetworkObserver& page, FetchRecord& record) {
    page.did_receive_data(record, copy);
  });
}

void WorkerRequests::end(uint64_t id, Result<void> outcome) {
  runtime::EventLoop::current().end_outside_work();
  tell_page(id, [outcome = std::move(outcome)](NetworkObserver& page, FetchRecord& record) {
    outcome ? page.did_finish(record) : page.did_fail(record, outcome.error());
  });
  records_.erase(id);
}

}  // namespace skiff::web
