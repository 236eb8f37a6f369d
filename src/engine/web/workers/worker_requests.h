#pragma once

#include <map>

#include "engine/web/fetch/request_labels.h"

namespace skiff::web {

// Keeps a worker busy while it has a request in flight, and tells its page's observer of them all.
class WorkerRequests final : public NetworkObserver {
 public:
  explicit WorkerRequests(RequestHome home) : home_(std::move(home)) {}
  WorkerRequests(const WorkerRequests&) = delete;
  WorkerRequests& operator=(const WorkerRequests&) = delete;
  ~WorkerRequests();

  RequestHome home_of(GlobalScope* client, const std::string& frame_id) override { return home_; }
  void will_send(const FetchInfo& fetch, const ResponseHead* redirect) override;
  void did_receive_response(const FetchInfo& fetch, const ResponseHead& head) override;
  void did_receive_data(const FetchInfo& fetch, std::string_view bytes) override;
  void did_finish(const FetchInfo& fetch) override { end(fetch.id(), {}); }
  void did_fail(const FetchInfo& fetch, const Error& error) override {
    end(fetch.id(), std::unexpected(error));
  }

 private:
  void tell_page(uint64_t id, std::move_only_function<void(NetworkObserver&, FetchRecord&)> steps);
  void end(uint64_t id, Result<void> outcome);

  RequestHome home_;
  // Only the main thread reads or writes a record.
  std::map<uint64_t, std::shared_ptr<FetchRecord>> records_;
};

}  // namespace skiff::web
