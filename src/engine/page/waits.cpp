#include "engine/page/waits.h"

#include "base/strings.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/runtime/other_threads.h"
#include "engine/web/css/style/animations.h"
#include "engine/web/html/document_load.h"

namespace skiff::page {
namespace {

// A page that never idles still has its waits looked at this often.
constexpr double busy_check_interval_ms = 10;
constexpr double tick_ms = 16;
// Long enough for what an action set off to show itself: a zero timer, a few frames, a short debounce.
constexpr double settle_ms = 100;
// A dialog that is still fading in ignores clicks, but a page may animate for ever.
constexpr double max_animating_ms = 1500;

bool has_page_work() {
  return runtime::EventLoop::current().has_page_work() || runtime::other_threads::next_timer_ms();
}

}  // namespace

std::optional<LoadState> parse_load_state(std::string_view name) {
  constexpr std::array<std::string_view, 6> names{"domcontentloaded", "load",    "networkalmostidle",
                                                  "networkidle",      "settled", "done"};
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<LoadState>(found - names.begin());
}

void Waits::add(Wait wait) {
  const std::optional<double> timeout_ms = wait.timeout_ms;
  const auto pending = pending_.insert(pending_.end(), {std::move(wait)});
  if (timeout_ms)
    pending->deadline = runtime::EventLoop::current().post_after_real_time(
        *timeout_ms, [this, pending] { end(pending, pending->wait.condition()); });
  check();
}

void Waits::end(std::list<Pending>::iterator pending, Result<bool> outcome) {
  runtime::EventLoop::current().cancel(pending->deadline);
  const auto on_end = std::move(pending->wait.on_end);
  pending_.erase(pending);
  on_end(std::move(outcome));
}

bool Waits::check(bool only_cheap) {
  bool has_ended_one = false;
  for (auto next = pending_.begin(); next != pending_.end();) {
    const auto pending = next++;
    if (only_cheap && !pending->wait.is_cheap) continue;
    Result<bool> outcome = pending->wait.condition();
    if (outcome == false && pending->wait.depends_on_time) wake_within(tick_ms);
    if (outcome == false) continue;
    end(pending, std::move(outcome));
    has_ended_one = true;
  }
  if (!only_cheap) last_check_ms_ = runtime::real_time_ms();
  return has_ended_one;
}

void Waits::abandon() {
  for (const Pending& each : std::exchange(pending_, {})) {
    runtime::EventLoop::current().cancel(each.deadline);
    if (each.wait.is_tied_to_document) each.wait.on_end(fail("Inspected target navigated or closed"));
  }
}

void Waits::after_task() {
  if (!pending_.empty()) check(runtime::real_time_ms() - last_check_ms_ < busy_check_interval_ms);
}

bool Waits::on_idle() { return !pending_.empty() && (check() || skip_to_next_timer()); }

bool Waits::has_outside_work() const {
  return page_.network.in_flight() > 0 || runtime::EventLoop::current().has_outside_work() ||
         runtime::other_threads::has_work() || js::isolate()->HasPendingBackgroundTasks();
}

bool Waits::skip_to_next_timer() {
  const runtime::EventLoop& loop = runtime::EventLoop::current();
  if (has_outside_work() || loop.has_ready_tasks()) return false;
  // A page and its popups have one clock.
  if (std::ranges::any_of(Page::open_pages(), [](const Page* page) { return page->network.in_flight() > 0; }))
    return false;
  std::optional<double> due_ms = loop.next_page_timer_ms();
  if (const auto in_worker = runtime::other_threads::next_timer_ms())
    due_ms = std::min(*in_worker, due_ms.value_or(*in_worker));
  if (!due_ms) return false;
  const double gap_ms = std::max(0.0, *due_ms - runtime::page_time_ms());
  if (std::ranges::none_of(pending_,
                           [gap_ms](const Pending& each) { return each.wait.skip_budget_ms > gap_ms; }))
    return false;
  for (Pending& each : pending_) each.wait.skip_budget_ms -= gap_ms;
  runtime::skip_page_time(gap_ms);
  runtime::other_threads::did_skip_page_time();
  return true;
}

std::function<Result<bool>()> Waits::condition_for(LoadState state) {
  return [this, state, began_ms = runtime::page_time_ms()] { return has_reached(state, began_ms); };
}

bool Waits::is_loaded() const {
  const Frame& frame = page_.main_frame();
  return !frame.is_navigating() && web::DocumentLoad::of(frame.document()).is_completely_loaded();
}

bool Waits::is_quiet_for(double duration_ms, size_t allowed_requests, double not_before_ms) const {
  const std::optional<double> since = page_.network.quiet_since(allowed_requests);
  if (!since) return false;
  const double remaining_ms = std::max(*since, not_before_ms) + duration_ms - runtime::page_time_ms();
  if (remaining_ms <= 0) return true;
  wake_within(remaining_ms);
  return false;
}

void Waits::wake_within(double delay_ms) const {
  const double now_ms = runtime::page_time_ms();
  if (wake_timer_.due_ms <= now_ms || wake_timer_.due_ms > now_ms + delay_ms)
    wake_timer_ = runtime::EventLoop::current().post_after(delay_ms, [] {});
}

bool Waits::has_reached(LoadState state, double began_ms) const {
  const Frame& frame = page_.main_frame();
  if (frame.is_navigating()) return false;
  if (is_loaded() && !has_outside_work() && !has_page_work()) return true;
  const bool has_content = web::DocumentLoad::of(frame.document()).has_loaded_content();
  switch (state) {
    case LoadState::DomContentLoaded: return has_content;
    case LoadState::Load: return is_loaded();
    case LoadState::NetworkAlmostIdle:
      return has_content && is_quiet_for(NetworkActivity::idle_ms, NetworkActivity::almost_idle_requests, 0);
    case LoadState::NetworkIdle: return is_loaded() && is_quiet_for(NetworkActivity::idle_ms, 0, 0);
    case LoadState::Settled:
      return is_loaded() &&
             is_quiet_for(settle_ms, 0,
                          std::clamp(web::css::animations_end_ms(), began_ms, began_ms + max_animating_ms));
    case LoadState::Done: return false;
  }
  return false;
}

std::string Waits::describe_pending() const {
  constexpr size_t named_requests = 3;
  std::vector<std::string> parts;
  if (page_.main_frame().is_navigating())
    parts.emplace_back("a navigation is under way");
  else if (!is_loaded())
    parts.push_back(
        concat("the document is ", web::DocumentLoad::of(page_.main_frame().document()).ready_state()));
  if (std::vector<std::string> urls = page_.network.urls_in_flight(); !urls.empty()) {
    const size_t count = urls.size();
    urls.resize(std::min(count, named_requests));
    parts.push_back(
        concat(count, count == 1 ? " request" : " requests", " in flight (", join(urls, ", "), ')'));
  }
  if (runtime::other_threads::has_work()) parts.emplace_back("a worker is busy");
  if (has_page_work()) parts.emplace_back("timers are pending");
  return join(parts, "; ");
}

}  // namespace skiff::page
