#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// What a thread is busy with, for clients that measure or trace it. Until one listens, no clock is read.
namespace skiff::runtime {

enum class Activity : uint8_t { Task, Script, Compile, Style, Layout };

class ActivityListener {
 public:
  static std::vector<ActivityListener*>& all();

  // Times are page times.
  virtual void did_work(Activity activity, double start_ms, double duration_ms) = 0;
  // What script says of itself, under a tracing category. An instant has no duration.
  virtual void did_mark(std::string_view category, std::string_view name, double start_ms,
                        std::optional<double> duration_ms) {}

 protected:
  ~ActivityListener() = default;
};

// Only the outermost one of each activity counts.
class ActivitySpan {
 public:
  explicit ActivitySpan(Activity activity);
  ~ActivitySpan();
  ActivitySpan(const ActivitySpan&) = delete;
  ActivitySpan& operator=(const ActivitySpan&) = delete;

 private:
  Activity activity_;
  std::optional<double> start_ms_;
};

void note_mark(std::string_view category, std::string_view name, double start_ms,
               std::optional<double> duration_ms = {});

}  // namespace skiff::runtime
