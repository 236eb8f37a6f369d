#pragma once

#include <optional>

// What the main thread must know of workers: the page is not done, and its clock may not jump, while any is
// busy or a task is on its way between threads.
namespace skiff::runtime::other_threads {

// Counts as work for as long as it lives. When the last one ends, the main thread looks at its waits again.
class Work {
 public:
  Work();
  Work(Work&&) noexcept : Work() {}
  Work& operator=(Work&&) = delete;
  ~Work();
};

// The main thread calls this before it starts another.
void adopt_main_loop();
// A worker says when its next page timer is due each time it goes idle, and nothing when it ends.
void publish_next_timer(std::optional<double> due_ms);

bool has_work();
std::optional<double> next_timer_ms();
// Wakes the threads that wait for a page timer.
void did_skip_page_time();

}  // namespace skiff::runtime::other_threads
