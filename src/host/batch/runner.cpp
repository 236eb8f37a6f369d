#include "host/batch/runner.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/io/log.h"
#include "host/tools/loading.h"

namespace skiff::batch {
namespace {

// Each commit waits for the disk twice, so records are gathered for this long, or up to this size.
constexpr io::Milliseconds commit_interval = 250;
constexpr size_t commit_bytes = 1U << 20U;
constexpr io::Milliseconds longest_backoff = 600000;

}  // namespace

void Runner::stop(Error reason) {
  if (!stopped_) stopped_ = std::move(reason);
  changed_.notify();
}

io::Milliseconds Runner::ready_time(const std::string& host) {
  return wall_time() + pacer_.time_until_ready(host);
}

Result<void> Runner::add_links(const Item& item, const Outcome& outcome) {
  // A link to where this page ended up needs no second visit.
  if (!outcome.final_url.empty() && job_.depth > 0 && !outcome.error)
    TRY(frontier_.mark_seen(outcome.final_url));
  if (item.depth >= job_.depth) return {};
  const int64_t depth = item.is_sitemap() && !outcome.links_to_sitemaps ? 0 : item.depth + 1;
  for (const std::string& link : outcome.links)
    TRY(frontier_.add({.url = link, .host = tools::host_of(link), .depth = depth, .source = item.url}));
  return {};
}

Result<void> Runner::file(const Item& item, const Outcome& outcome) {
  if (outcome.error) log::info("batch", concat(item.url, ": ", outcome.error->message));
  if (item.attempts < job_.retries && outcome.is_worth_retrying()) {
    const io::Milliseconds backoff =
        std::min(job_.retry_delay * (int64_t{1} << std::min<uint64_t>(item.attempts, 20)),
                 std::max(longest_backoff, job_.retry_delay));
    return frontier_.retry(item, wall_time() + backoff, ready_time(item.host));
  }
  TRY(add_links(item, outcome));
  if (!item.is_sitemap() || outcome.error)
    journal_.add(describe(item, outcome, job_.lists_links), outcome.error.has_value());
  return frontier_.finish(item, ready_time(item.host));
}

Task<> Runner::work_on(Item item) {
  const Result<Outcome> outcome = co_await visitor_.visit(item);
  --running_;
  changed_.notify();
  if (!outcome) stop(outcome.error());
  if (stopped_ || broken_) co_return;
  if (const Result<void> filed = file(item, *outcome); !filed) broken_ = filed.error();
}

Task<Result<void>> Runner::dispatch() {
  std::optional<ProgressBar> bar;
  if (isatty(STDERR_FILENO) && !journal_.writes_to_terminal()) bar.emplace(journal_.records());
  io::Deadline next_commit(0);
  while (!stopped_ && !broken_) {
    if (next_commit.has_passed() || journal_.unwritten_bytes() > commit_bytes) {
      CO_UNWRAP(journal_.commit());
      next_commit = io::Deadline(commit_interval);
      if (bar) bar->draw(tally());
    }
    io::Milliseconds wait = next_commit.remaining();
    if (running_ < job_.concurrency) {
      Frontier::Next next =
          CO_UNWRAP(frontier_.take(job_.pace.lanes, std::bind_front(&Runner::ready_time, this)));
      if (!next.item && !next.ready_at && running_ == 0) break;
      if (next.ready_at) wait = std::min(wait, *next.ready_at - wall_time());
      if (next.item) {
        wait = 0;
        ++running_;
        visits_.start(work_on(std::move(*next.item)));
      }
    }
    co_await changed_.changed_within(wait);
  }
  co_return broken_ ? std::unexpected(*broken_) : journal_.commit();
}

Task<Result<void>> Runner::run() {
  const Result<void> dispatched = co_await dispatch();
  visits_.cancel_all();
  CO_UNWRAP(dispatched);
  if (stopped_) co_return std::unexpected(*stopped_);
  co_return {};
}

}  // namespace skiff::batch
