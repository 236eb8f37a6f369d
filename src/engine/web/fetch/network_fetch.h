#pragma once

#include "engine/runtime/host_services.h"
#include "engine/web/fetch/cors.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/fetch/request_chain.h"
#include "engine/web/fetch/request_labels.h"
#include "engine/web/performance/fetch_timer.h"

namespace skiff::web {

// Carries a RequestChain's hops to the host. What comes back waits in a buffer until there are callbacks to
// take it, which is all that a preload needs.
class NetworkFetch final : public Fetch {
 public:
  NetworkFetch(GlobalScope* client, FetchRequest request);

  void start();
  void deliver_to(FetchCallbacks callbacks);
  // Instead of the two above.
  Result<WholeResponse> run_blocking();
  // Instead of start(), for a navigation's response that the host holds for this process. It delivers the
  // head at once.
  void adopt(const Json& reply, bool redirected, std::optional<url::MimeType> sniffed_type);
  // The host gives this response's body only to a fresh process.
  bool is_for_fresh_process() const { return is_for_fresh_process_; }

  uint64_t id() const override { return id_; }
  GlobalScope* client() const override { return client_; }
  const FetchRequest& request() const override { return chain_.request(); }
  const HeaderList& sent_headers() const override { return chain_.sent_headers(); }
  void cancel() override;
  void set_paused(bool paused) override;

  void Trace(js::Visitor* visitor) const override;

 private:
  class Hop;

  void begin_hop(const ResponseHead* redirect);
  void send(bool is_preflight);
  void announce_preflight();
  void end_preflight(const Result<ResponseHead>& outcome);
  void receive_reply(bool is_preflight, const Json& reply);
  void accept_head(ResponseHead head);
  void sniff(bool is_whole);
  void accept_data(std::string bytes);
  void conclude(Result<void> outcome);
  void schedule_delivery();
  void deliver_next();

  js::Member<GlobalScope> client_;
  RequestChain chain_;
  uint64_t id_;
  // Set once it has been redirected.
  std::optional<url::Url> first_url_;
  // Set while one is on its way.
  std::unique_ptr<FetchRecord> preflight_;
  // The hop holds this object in turn, which keeps it alive while it is on the wire.
  std::shared_ptr<Hop> hop_;
  // Shared, so that a callback that cancels is not destroyed while it runs.
  std::shared_ptr<FetchCallbacks> callbacks_;

  // Held back until there is enough of its body to tell its type by.
  std::optional<WholeResponse> untyped_;
  // Not yet delivered.
  std::optional<ResponseHead> head_;
  std::string body_;
  std::optional<Result<void>> outcome_;

  FetchTimer timer_;
  bool is_blocking_ = false;
  bool is_adopted_ = false;
  bool is_for_fresh_process_ = false;
  bool is_paused_ = false;
  bool is_delivery_scheduled_ = false;
};

// What a global keeps for its fetches.
struct FetchState final : js::Cell {
  void Trace(js::Visitor* visitor) const override { js::trace(visitor, preloads); }

  std::string referrer_policy;
  PreflightCache preflights;
  std::unordered_map<std::string, js::Member<NetworkFetch>> preloads;
};

}  // namespace skiff::web
