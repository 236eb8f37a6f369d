#include "host/io/loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <optional>

namespace skiff::io {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

// Never destroyed, so that objects with static lifetime may hold timers.
asio::io_context& context() {
  static auto* const instance = new asio::io_context(1);
  return *instance;
}

void await_signal(const std::shared_ptr<asio::signal_set>& signals, std::function<void()> callback) {
  signals->async_wait([signals, callback = std::move(callback)](error_code error, int) {
    if (error) return;
    callback();
    await_signal(signals, callback);
  });
}

}  // namespace

Milliseconds now() {
  const auto elapsed = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(elapsed).count();
}

void run() {
  const auto keep_running = asio::make_work_guard(context());
  context().restart();
  context().run();
}

void stop() { context().stop(); }

void post(std::function<void()> callback) { asio::post(context(), std::move(callback)); }

void on_termination_signal(std::function<void()> callback) {
  await_signal(std::make_shared<asio::signal_set>(context(), SIGINT, SIGTERM, SIGHUP), std::move(callback));
}

struct Timer::State {
  std::optional<asio::steady_timer> timer;
  std::function<void()> callback;
};

Timer::Timer() = default;
Timer::~Timer() = default;

void Timer::start(Milliseconds delay, std::function<void()> callback) {
  constexpr Milliseconds a_year = 365LL * 24 * 3600 * 1000;
  state_ = std::make_shared<State>();
  state_->callback = std::move(callback);
  auto fire = [this, weak = std::weak_ptr(state_)](error_code = {}) {
    const auto state = weak.lock();
    if (!state) return;
    state_.reset();
    state->callback();
  };
  // A real timer would cost two system calls.
  if (delay <= 0) return asio::post(context(), std::move(fire));
  state_->timer.emplace(context(), std::chrono::milliseconds(std::min(delay, a_year)))
      .async_wait(std::move(fire));
}

void Timer::cancel() { state_.reset(); }

struct FdWatcher::State : std::enable_shared_from_this<State> {
  struct Direction {
    bool wanted = false;
    bool waiting = false;
  };

  Direction& direction(Readiness readiness) { return readiness == Readiness::Readable ? reading : writing; }

  // A regular file cannot be polled. Its wait fails at once, which counts as ready.
  void arm(Readiness readiness) {
    Direction& state = direction(readiness);
    if (!state.wanted || state.waiting) return;
    state.waiting = true;
    using Descriptor = asio::posix::stream_descriptor;
    descriptor.async_wait(readiness == Readiness::Readable ? Descriptor::wait_read : Descriptor::wait_write,
                          [self = shared_from_this(), readiness](error_code) { self->fire(readiness); });
  }

  void fire(Readiness readiness) {
    direction(readiness).waiting = false;
    if (direction(readiness).wanted) callback(readiness);
    arm(readiness);
  }

  asio::posix::stream_descriptor descriptor{context()};
  std::function<void(Readiness)> callback;
  Direction reading;
  Direction writing;
};

FdWatcher::FdWatcher(int fd, std::function<void(Readiness)> callback) : state_(std::make_shared<State>()) {
  state_->descriptor.assign(fd);
  state_->callback = std::move(callback);
}

FdWatcher::~FdWatcher() {
  state_->reading.wanted = state_->writing.wanted = false;
  state_->descriptor.release();
}

void FdWatcher::watch(Readiness readiness, bool wanted) {
  state_->direction(readiness).wanted = wanted;
  state_->arm(readiness);
}

}  // namespace skiff::io
