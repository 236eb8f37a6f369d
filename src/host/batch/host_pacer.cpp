#include "host/batch/host_pacer.h"

#include "base/strings.h"
#include "host/io/log.h"
#include "host/net/date.h"

namespace skiff::batch {
namespace {

// The most that a Retry-After or a Crawl-delay gets.
constexpr io::Milliseconds longest_wait = 3600LL * 1000;
constexpr io::Milliseconds notable_wait = 60000;

// https://www.rfc-editor.org/rfc/rfc9110#field.retry-after
io::Milliseconds requested_pause(const net::Response& response) {
  const auto header = net::find_header(response.headers, "Retry-After");
  if (!header || (response.status != 429 && response.status != 503)) return 0;
  double seconds = 0;
  if (const auto count = parse_integer(trim(*header))) {
    seconds = static_cast<double>(*count);
  } else if (const auto date = net::parse_date(*header)) {
    // By the server's own clock, where it shows it.
    seconds = *date - net::parse_date(net::find_header(response.headers, "Date").value_or(""))
                          .value_or(net::current_time());
  }
  return static_cast<io::Milliseconds>(std::clamp<double>(seconds * 1000, 0, longest_wait));
}

// Clock readings are rounded down, so this is not less than `delay` away.
io::Milliseconds after(io::Milliseconds delay) { return delay > 0 ? io::now() + delay + 1 : 0; }

}  // namespace

class HostPacer::HeldTurn final : public Turn {
 public:
  HeldTurn(std::shared_ptr<Host> host, url::Url url, io::Milliseconds rest)
      : host_(std::move(host)), url_(std::move(url)), rest_(rest) {
    ++host_->busy;
  }
  HeldTurn(const HeldTurn&) = delete;
  HeldTurn& operator=(const HeldTurn&) = delete;

  ~HeldTurn() override {
    --host_->busy;
    host_->rest_ends.insert(after(rest_));
    host_->paused_until = std::max(host_->paused_until, after(pause_));
    host_->changed.notify();
    if (shared_) shared_->give_back(ticket_, rest_, pause_);
  }

  Task<> take_shared(SharedTurns& shared) {
    shared_ = &shared;
    ticket_ = shared.ask(url_.hostname(), host_->lanes, rest_);
    co_await shared.granted(ticket_);
  }

  void note_answer(const net::Response& response) override {
    pause_ = requested_pause(response);
    if (pause_ >= notable_wait)
      log::warn("batch", concat(url_.hostname(), " asks for a pause, and gets ", pause_ / 1000, " s"));
    // Otherwise every first page of a host would keep a worker waiting.
    if (response.is_from_cache || (is_for_robots && response.status < 500 && response.status != 429))
      rest_ = 0;
  }

  bool is_for_robots = false;

 private:
  std::shared_ptr<Host> host_;
  url::Url url_;
  io::Milliseconds rest_;
  io::Milliseconds pause_ = 0;
  SharedTurns* shared_ = nullptr;
  int64_t ticket_ = 0;
};

io::Milliseconds HostPacer::Host::wait(int64_t busy_lanes) {
  const io::Milliseconds now = io::now();
  rest_ends.erase(rest_ends.begin(), rest_ends.upper_bound(now));
  if (paused_until > now) return paused_until - now;
  if (busy_lanes + std::ssize(rest_ends) < lanes) return 0;
  return rest_ends.empty() ? longest_wait : *rest_ends.begin() - now;
}

void HostPacer::forget_idle_hosts() {
  if (hosts_.size() < sweep_at_) return;
  std::erase_if(hosts_, [](const auto& entry) {
    return entry.second.use_count() == 1 && entry.second->wait(0) == 0 && entry.second->rest_ends.empty();
  });
  sweep_at_ = (hosts_.size() * 2) + 16;
}

Task<std::unique_ptr<net::Pacer::Turn>> HostPacer::await_turn(url::Url url, io::Milliseconds crawl_delay) {
  forget_idle_hosts();
  std::shared_ptr<Host>& known = hosts_[std::string(url.hostname())];
  if (!known) known = std::make_shared<Host>();
  const std::shared_ptr<Host> host = known;

  const io::Semaphore::Permit first_in_line = co_await host->queue.acquire();
  host->lanes = crawl_delay > 0 ? 1 : pace_.lanes;
  while (const io::Milliseconds wait = host->wait(host->busy)) co_await host->changed.changed_within(wait);
  auto turn =
      std::make_unique<HeldTurn>(host, url, std::max(pace_.delay, std::min(crawl_delay, longest_wait)));
  turn->is_for_robots = url.pathname() == "/robots.txt" && !url.query();
  if (shared_) co_await turn->take_shared(*shared_);
  co_return std::move(turn);
}

io::Milliseconds HostPacer::time_until_ready(const std::string& name) {
  const auto found = hosts_.find(name);
  return found == hosts_.end() ? 0 : found->second->wait(0);
}

}  // namespace skiff::batch
