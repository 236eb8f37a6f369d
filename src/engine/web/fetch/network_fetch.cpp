#include "engine/web/fetch/network_fetch.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/crypto/digest.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/fetch/sniffing.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {
namespace {

constexpr std::string_view fetch_service = "http.fetch";

ResponseHead head_of(const Json& reply) {
  return {.status = static_cast<uint16_t>(reply["status"].integer()),
          .status_text = reply["statusText"].string(),
          .headers = HeaderList::from_json(reply["headers"]),
          .protocol = reply["protocol"].string(),
          .remote_address = reply["remoteAddress"].string(),
          .remote_port = static_cast<uint16_t>(reply["remotePort"].integer()),
          .is_from_cache = reply["fromCache"].boolean(),
          .has_verified_certificate = reply["verifiedCertificate"].boolean(),
          .has_wire_details = reply["wireDetails"].boolean()};
}

}  // namespace

// One call to the host. Once the fetch has moved on, it is cancelled only if a body comes: cancelling can
// cost the connection, and most redirects and preflights have none.
class NetworkFetch::Hop final : public runtime::CallListener {
 public:
  Hop(NetworkFetch& fetch, bool is_preflight) : fetch_(&fetch), is_preflight_(is_preflight) {}

  void send() {
    const NetworkFetch& fetch = *fetch_;
    if (fetch.is_adopted_) {
      call_ = runtime::call_host(runtime::CallKind::Stream, "http.adopt", {}, {}, fetch.hop_);
      return;
    }
    Json params = is_preflight_ ? fetch.chain_.preflight_params() : fetch.chain_.hop_params();
    add_labels(params, is_preflight_ ? static_cast<const FetchInfo&>(*fetch.preflight_) : fetch);
    const SharedBytes body = is_preflight_ ? nullptr : fetch.request().body;
    const std::string_view bytes = body ? std::string_view(*body) : "";
    if (fetch.is_blocking_)
      runtime::stream_from_host_and_wait(fetch_service, std::move(params), bytes, *this);
    else
      call_ =
          runtime::call_host(runtime::CallKind::Stream, fetch_service, std::move(params), bytes, fetch.hop_);
  }

  void set_paused(bool paused) const {
    if (call_) runtime::set_stream_paused(*call_, paused);
  }
  void detach() { fetch_.Clear(); }
  void cancel() {
    detach();
    if (const auto call = std::exchange(call_, std::nullopt)) runtime::cancel_call(*call);
  }

  void on_reply(Result<Json> reply) override {
    if (!reply) return on_end(std::unexpected(std::move(reply.error())));
    if (fetch_ && !fetch_->is_adopted_) fetch_->receive_reply(is_preflight_, *reply);
  }

  void on_data(std::string bytes) override {
    if (fetch_)
      fetch_->accept_data(std::move(bytes));
    else
      cancel();
  }

  void on_end(Result<void> outcome) override {
    call_.reset();
    if (fetch_) fetch_->conclude(std::move(outcome));
  }

 private:
  js::Persistent<NetworkFetch> fetch_;
  bool is_preflight_;
  std::optional<runtime::CallId> call_;
};

NetworkFetch::NetworkFetch(GlobalScope* client, FetchRequest request)
    : client_(client), chain_(std::move(request)), id_(next_request_serial()) {}

void NetworkFetch::start() {
  if (client_ && !client_->is_active()) {
    outcome_ = fail(FetchError::Aborted, "the document is no longer active");
    return;
  }
  if (client_) {
    timer_.start(*client_, request());
    client_->on_deactivation(this, [self = js::Persistent<NetworkFetch>(this)] {
      self->callbacks_.reset();
      self->set_paused(false);
      if (!self->request().keepalive) self->cancel();
    });
  }
  begin_hop(nullptr);
}

Result<WholeResponse> NetworkFetch::run_blocking() {
  is_blocking_ = true;
  start();
  while (!outcome_) {
    const std::shared_ptr<Hop> hop = hop_;
    hop->send();
    if (hop == hop_) conclude(fail(FetchError::Aborted, "the request was interrupted"));
  }
  if (client_) client_->forget_deactivation(this);
  TRY(*outcome_);
  return WholeResponse{std::move(head_).value_or(ResponseHead()), std::move(body_)};
}

void NetworkFetch::adopt(const Json& reply, bool redirected, std::optional<url::MimeType> sniffed_type) {
  is_adopted_ = true;
  if (NetworkObserver::current) NetworkObserver::current->will_send(*this, nullptr);
  send(/*is_preflight=*/false);
  ResponseHead head = head_of(reply);
  head.type = ResponseType::Basic;
  head.url = request().url;
  head.redirected = redirected;
  if (needs_sniffing(request(), head)) head.sniffed_type = std::move(sniffed_type);
  accept_head(std::move(head));
  deliver_next();
}

void NetworkFetch::begin_hop(const ResponseHead* redirect) {
  if (client_ && csp::upgrades_insecure_requests(*client_)) chain_.upgrade_to_https();
  if (redirect && !first_url_) first_url_ = redirect->url;
  Result<void> permission = chain_.begin_hop();
  if (permission && client_)
    permission = csp::check_request(*client_, request(), first_url_ ? &*first_url_ : nullptr);
  if (NetworkObserver::current) NetworkObserver::current->will_send(*this, redirect);
  if (!permission) return conclude(std::move(permission));
  // The host decides which pages may have files.
  if (request().url.is_http() || request().url.scheme() == "file")
    return send(chain_.needs_preflight() && !(client_ && client_->supplement<FetchState>().preflights.allows(
                                                             request(), chain_.origin())));

  Result<WholeResponse> response = chain_.local_response();
  if (!response) return conclude(std::unexpected(std::move(response.error())));
  accept_head(std::move(response->head));
  if (!response->body.empty()) accept_data(std::move(response->body));
  conclude({});
}

void NetworkFetch::send(bool is_preflight) {
  if (hop_) hop_->detach();
  if (is_preflight) announce_preflight();
  hop_ = std::make_shared<Hop>(*this, is_preflight);
  if (!is_blocking_) hop_->send();
}

void NetworkFetch::announce_preflight() {
  preflight_ = std::make_unique<FetchRecord>();
  preflight_->serial = next_request_serial();
  preflight_->copy = {
      .url = request().url, .method = "OPTIONS", .referrer_policy = request().referrer_policy};
  preflight_->headers = chain_.preflight_headers();
  preflight_->preflighted = id_;
  if (!NetworkObserver::current) return;
  preflight_->copy.frame_id = NetworkObserver::current->home_of(client_, request().frame_id).frame_id;
  NetworkObserver::current->will_send(*preflight_, nullptr);
}

void NetworkFetch::end_preflight(const Result<ResponseHead>& outcome) {
  const std::unique_ptr<FetchRecord> preflight = std::move(preflight_);
  if (!preflight || !NetworkObserver::current) return;
  if (!outcome) return NetworkObserver::current->did_fail(*preflight, outcome.error());
  NetworkObserver::current->did_receive_response(*preflight, *outcome);
  NetworkObserver::current->did_finish(*preflight);
}

void NetworkFetch::receive_reply(bool is_preflight, const Json& reply) {
  ResponseHead head = head_of(reply);
  if (is_preflight) {
    head.url = request().url;
    end_preflight(head);
    if (Result<void> verdict = check_preflight(request(), chain_.origin(), head); !verdict)
      return conclude(std::move(verdict));
    if (client_) client_->supplement<FetchState>().preflights.store(request(), chain_.origin(), head);
    return send(false);
  }
  Result<bool> is_redirect = chain_.receive(head);
  if (!is_redirect) return conclude(std::unexpected(std::move(is_redirect.error())));
  if (*is_redirect) return begin_hop(&head);
  if (!request().integrity.empty() && !head.is_cors_same_origin())
    return conclude(fail(FetchError::Cors,
                         concat("the integrity of ", head.url.href(), " can be checked only with CORS")));
  is_for_fresh_process_ = reply["freshProcess"].boolean();
  if (needs_sniffing(request(), head)) {
    untyped_ = {std::move(head), to_latin1(reply["start"].string())};
    if (is_for_fresh_process_) sniff(/*is_whole=*/true);
    return;
  }
  accept_head(std::move(head));
  if (is_paused_) set_paused(true);
  // A navigation commits or gives up before observers hear more, or a download could count as a loaded page.
  if (!client_ && request().mode == RequestMode::Navigate) deliver_next();
}

void NetworkFetch::accept_head(ResponseHead head) {
  if (NetworkObserver::current) NetworkObserver::current->did_receive_response(*this, head);
  if (client_) timer_.receive(*client_, head);
  // A worker fetches its own script, whose response brings its policies.
  if (client_ && request().destination == "worker" && head.url.is_http())
    csp::set_policies(*client_, csp::policies_in(head));
  head_ = std::move(head);
  schedule_delivery();
}

void NetworkFetch::sniff(bool is_whole) {
  if (!untyped_) return;
  const std::optional<std::string_view> type = sniff_type(untyped_->head, untyped_->body, is_whole);
  if (!type) return;
  WholeResponse start = std::move(*untyped_);
  untyped_.reset();
  start.head.sniffed_type = url::MimeType::parse(*type);
  accept_head(std::move(start.head));
  if (!start.body.empty() && !is_for_fresh_process_) accept_data(std::move(start.body));
}

void NetworkFetch::accept_data(std::string bytes) {
  if (untyped_) {
    untyped_->body += bytes;
    return sniff(/*is_whole=*/false);
  }
  if (NetworkObserver::current) NetworkObserver::current->did_receive_data(*this, bytes);
  if (body_.empty())
    body_ = std::move(bytes);
  else
    body_ += bytes;
  schedule_delivery();
}

void NetworkFetch::conclude(Result<void> outcome) {
  if (outcome_) return;
  sniff(/*is_whole=*/true);
  if (const std::shared_ptr<Hop> hop = std::exchange(hop_, nullptr)) hop->cancel();
  if (!outcome) end_preflight(std::unexpected(outcome.error()));
  if (!request().integrity.empty()) {
    if (outcome && !matches_integrity(body_, request().integrity))
      outcome =
          fail(FetchError::Blocked, concat(request().url.href(), " does not match its integrity metadata"));
    if (!outcome) {
      head_.reset();
      body_.clear();
    }
  }
  outcome_ = outcome;
  if (client_) timer_.finish(*client_);
  if (client_ && !outcome &&
      (outcome.error().kind == FetchError::Cors || outcome.error().kind == FetchError::Blocked))
    client_->log_error(outcome.error().message);
  if (NetworkObserver::current && outcome) NetworkObserver::current->did_finish(*this);
  if (NetworkObserver::current && !outcome) NetworkObserver::current->did_fail(*this, outcome.error());
  schedule_delivery();
}

void NetworkFetch::cancel() {
  callbacks_.reset();
  conclude(fail(FetchError::Aborted, "the request was cancelled"));
  std::string().swap(body_);
  if (client_ && client_->is_active()) client_->forget_deactivation(this);
}

void NetworkFetch::set_paused(bool paused) {
  is_paused_ = paused;
  if (hop_) hop_->set_paused(paused);
}

void NetworkFetch::deliver_to(FetchCallbacks callbacks) {
  if (client_ && !client_->is_active()) return;
  callbacks_ = std::make_shared<FetchCallbacks>(std::move(callbacks));
  schedule_delivery();
}

void NetworkFetch::schedule_delivery() {
  // A body that must be checked is held back until it is whole.
  const bool has_news = outcome_ || (request().integrity.empty() && (head_ || !body_.empty()));
  if (!callbacks_ || !has_news || std::exchange(is_delivery_scheduled_, true)) return;
  runtime::Task task = [self = js::Persistent<NetworkFetch>(this)] { self->deliver_next(); };
  if (client_)
    client_->queue_task(std::move(task));
  else
    runtime::EventLoop::current().post(std::move(task));
}

// One callback a task, so that microtasks run between them.
void NetworkFetch::deliver_next() {
  is_delivery_scheduled_ = false;
  const std::shared_ptr<FetchCallbacks> callbacks = callbacks_;
  if (!callbacks) return;
  if (const std::optional<ResponseHead> head = std::exchange(head_, std::nullopt)) {
    if (callbacks->on_head) callbacks->on_head(*head);
  } else if (std::string bytes = std::exchange(body_, {}); !bytes.empty()) {
    if (callbacks->on_chunk) callbacks->on_chunk(std::move(bytes));
  } else if (outcome_) {
    cancel();
    if (callbacks->on_end) callbacks->on_end(*outcome_);
  }
  schedule_delivery();
}

void NetworkFetch::Trace(js::Visitor* visitor) const { js::trace(visitor, client_); }

}  // namespace skiff::web
