#include "engine/process/sandbox.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace skiff::process {
namespace {

constexpr int no_sandbox = 255;

// The errno with which `attempt` fails inside a tab's sandbox, or 0.
int error_in_sandbox(const std::function<long()>& attempt) {
  const pid_t child = fork();
  if (child == 0) {
    const Result<SyscallFilter> filter = SyscallFilter::compile(confine_files().has_value());
    if (!filter || !filter->apply()) _exit(no_sandbox);
    _exit(attempt() < 0 ? errno : 0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

class Sandbox : public testing::Test {
  void SetUp() override {
    if (error_in_sandbox([] { return 0; }) == no_sandbox) GTEST_SKIP() << "the kernel has no seccomp";
  }
};

TEST_F(Sandbox, RefusesTheUsersFiles) {
  const std::string path = testing::TempDir() + "skiff-sandbox-" + std::to_string(getpid());
  close(open(path.c_str(), O_CREAT | O_WRONLY, 0600));
  EXPECT_NE(error_in_sandbox([&] { return open(path.c_str(), O_RDONLY); }), 0);
  EXPECT_EQ(error_in_sandbox([&] { return open(path.c_str(), O_WRONLY); }), EPERM);
  EXPECT_EQ(error_in_sandbox([&] { return unlink(path.c_str()); }), EPERM);
  EXPECT_EQ(unlink(path.c_str()), 0);
}

TEST_F(Sandbox, RefusesSocketsProcessesAndSignals) {
  EXPECT_EQ(error_in_sandbox([] { return socket(AF_INET, SOCK_STREAM, 0); }), EPERM);
  EXPECT_EQ(error_in_sandbox([] { return fork(); }), EPERM);
  EXPECT_EQ(error_in_sandbox([test = getpid()] { return kill(test, 0); }), EPERM);
}

TEST_F(Sandbox, AllowsThreads) {
  const auto run_thread = [] {
    long result = -1;
    std::thread([&result] { result = 0; }).join();
    return result;
  };
  EXPECT_EQ(error_in_sandbox(run_thread), 0);
}

}  // namespace
}  // namespace skiff::process
