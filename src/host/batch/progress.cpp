#include "host/batch/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/strings.h"
#include "host/io/fd.h"

namespace skiff::batch {
namespace {

constexpr std::string_view wipe_line = "\r\x1B[K";
constexpr int64_t widest_bar = 40;

std::string duration(int64_t seconds) {
  if (seconds < 100) return concat(seconds, " s");
  return seconds < 6000 ? concat(seconds / 60, " min")
                        : concat(seconds / 3600, " h ", seconds / 60 % 60, " min");
}

}  // namespace

ProgressBar::~ProgressBar() { std::ignore = io::write_all(STDERR_FILENO, wipe_line); }

void ProgressBar::draw(const Tally& tally) const {
  const int64_t total = tally.done + tally.left;
  std::string line = concat(tally.done, '/', total, ", ", tally.failed, " failed");
  if (const auto fresh = static_cast<double>(tally.done - done_before_); fresh > 0) {
    const double rate = fresh * 1000 / static_cast<double>(io::now() - started_ + 1);
    line += concat(", ", std::round(rate * 10) / 10, "/s, ",
                   duration(std::lround(static_cast<double>(tally.left) / rate)), " left");
  }
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  const int64_t columns = (size.ws_col > 0 ? size.ws_col : 80) - 1;
  if (const int64_t width = std::min(widest_bar, columns - std::ssize(line) - 3); width > 0) {
    const int64_t filled = width * tally.done / std::max<int64_t>(total, 1);
    line = concat('[', std::string(filled, '#'), std::string(width - filled, '.'), "] ", line);
  }
  // The cursor goes back, so that a log line takes the bar's place.
  std::ignore = io::write_all(STDERR_FILENO, concat(wipe_line, line.substr(0, columns), '\r'));
}

}  // namespace skiff::batch
