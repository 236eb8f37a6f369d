// Runs a command and reports what it and all of its descendants cost, as a line of JSON in a file.
//
//   measure time|memory REPORT COMMAND...
//
// Sampling memory takes CPU and slows the command, so a run measures one or the other.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;

std::vector<int> descendants() {
  std::vector<int> found{getpid()};
  for (size_t index = 0; index < found.size(); ++index) {
    std::error_code gone;
    std::filesystem::directory_iterator task("/proc/" + std::to_string(found[index]) + "/task", gone);
    for (; !gone && task != std::filesystem::directory_iterator(); task.increment(gone)) {
      std::ifstream children(task->path() / "children");
      for (int child = 0; children >> child;) found.push_back(child);
    }
  }
  found.erase(found.begin());
  return found;
}

long total_pss_kib() {
  long total = 0;
  for (const int process : descendants()) {
    std::ifstream rollup("/proc/" + std::to_string(process) + "/smaps_rollup");
    for (std::string line; std::getline(rollup, line);)
      if (line.starts_with("Pss:")) total += std::stol(line.substr(4));
  }
  return total;
}

double milliseconds(timeval time) {
  return static_cast<double>(time.tv_sec * 1'000'000 + time.tv_usec) / 1000;
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 4) {
    std::fputs("usage: measure time|memory REPORT COMMAND...\n", stderr);
    return 2;
  }
  // Orphans come to this process, so that their CPU time is counted too.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const Clock::time_point start = Clock::now();
  const pid_t command = fork();
  if (command == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execvp(arguments[3], arguments + 3);
    std::perror(arguments[3]);
    _exit(127);
  }

  // A server is told to stop through this process, which stays to report on it.
  static const pid_t stoppable = command;
  std::signal(SIGTERM, [](int) { kill(stoppable, SIGTERM); });

  long peak_kib = 0;
  std::jthread sampler;
  if (std::string_view(arguments[1]) == "memory") {
    sampler = std::jthread([&peak_kib](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        const Clock::time_point began = Clock::now();
        peak_kib = std::max(peak_kib, total_pss_kib());
        // However many processes there are, sampling leaves them most of the machine.
        std::this_thread::sleep_for(Clock::now() - began);
      }
    });
  }

  int command_status = -1;
  std::chrono::duration<double, std::milli> wall{};
  int status = 0;
  for (pid_t ended = wait(&status); ended > 0; ended = wait(&status)) {
    if (ended != command) continue;
    wall = Clock::now() - start;
    command_status = status;
  }
  sampler = {};

  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  std::ofstream(arguments[2]) << R"({"wallMs":)" << wall.count() << R"(,"cpuMs":)"
                              << milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime)
                              << R"(,"peakKib":)" << peak_kib << "}\n";
  return command_status == 0 ? 0 : 1;
}
