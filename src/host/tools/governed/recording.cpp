#include "host/tools/governed/recording.h"

namespace skiff::tools::governed {
namespace {

constexpr io::Milliseconds frame_time = 100;
constexpr io::Milliseconds max_duration = 120000;
constexpr io::Milliseconds lifetime = 300000;

}  // namespace

Recording::Recording(Slot& recorded, std::string recorded_host, Camera camera)
    : slot(recorded),
      host(std::move(recorded_host)),
      camera_(std::move(camera)),
      frames_(Gif(1280, 720, 5U << 20U)) {}

Task<Result<bool>> Recording::take_frame() {
  std::string png = CO_TRY(camera_());
  if (!frames_ || png.empty() || png == last_png_) co_return true;
  last_png_ = std::move(png);
  co_return frames_->add_frame(last_png_, std::min(duration(), max_duration));
}

Task<Result<void>> Recording::start() {
  CO_TRY(take_frame());
  if (last_png_.empty()) co_return fail("the tab gave no picture");
  filming_.start(keep_filming());
  co_return {};
}

Task<> Recording::keep_filming() {
  for (bool has_room = true; has_room && duration() + frame_time < max_duration;) {
    co_await io::sleep(frame_time);
    has_room = (co_await io::within(max_duration - duration(), {}, take_frame())).value_or(false);
  }
  end();
}

Task<> Recording::stop() {
  if (ended_) co_return;
  filming_.cancel_all();
  std::ignore = co_await io::within(10 * frame_time, {}, take_frame());
  end();
}

void Recording::end() {
  if (!frames_) return;
  ended_ = io::now();
  file_ = frames_->finish(std::min(duration(), max_duration));
  frames_.reset();
  last_png_ = {};
  expiry_.start(lifetime, [this] { file_ = {}; });
}

std::string_view Recording::state() const {
  if (!ended_) return "recording";
  return file_.empty() ? "expired" : "stopped";
}

}  // namespace skiff::tools::governed
