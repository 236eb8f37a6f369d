// Each attempt is aimed at a file, a listener or a process that the test has made, and works outside the
// sandbox.
#include "engine/process/sandbox.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

namespace skiff::process {
namespace {

using Attempt = std::function<long()>;
enum class Layers : uint8_t { None, Both, FilterOnly };

constexpr int no_sandbox = 255;

bool enter(Layers layers) {
  if (layers == Layers::None) return true;
  if (layers == Layers::Both && !confine_files()) return false;
  const Result<SyscallFilter> filter = SyscallFilter::compile(layers == Layers::Both);
  return filter && filter->apply();
}

// The errno with which `attempt` fails in a new process, or 0.
int error_of(const Attempt& attempt, Layers layers = Layers::Both) {
  const pid_t child = fork();
  if (child == 0) {
    if (!enter(layers)) _exit(no_sandbox);
    _exit(attempt() < 0 ? errno : 0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

testing::AssertionResult is_refused(const Attempt& attempt, int expected = EPERM) {
  if (const int error = error_of(attempt); error != expected)
    return testing::AssertionFailure() << "in the sandbox: " << std::strerror(error);
  if (const int error = error_of(attempt, Layers::None); error != 0)
    return testing::AssertionFailure() << "outside the sandbox: " << std::strerror(error);
  return testing::AssertionSuccess();
}

class Sandbox : public testing::Test {
 protected:
  void SetUp() override {
    if (error_of([] { return 0; }) == no_sandbox) GTEST_SKIP() << "the kernel lacks Landlock or seccomp";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    file_ = folder_ + "/secret";
    close(open(file_.c_str(), O_CREAT | O_WRONLY, 0600));
    neighbour_ = fork();
    ASSERT_GE(neighbour_, 0);
    if (neighbour_ != 0) return;
    for (;;) pause();
  }

  void TearDown() override {
    if (neighbour_ <= 0) return;
    kill(neighbour_, SIGKILL);
    waitpid(neighbour_, nullptr, 0);
    std::filesystem::remove_all(folder_);
  }

  std::string folder_ = testing::TempDir() + "skiff-sandbox-XXXXXX";
  std::string file_;
  pid_t neighbour_ = 0;
};

TEST_F(Sandbox, ReadsNoFileOfTheUser) {
  const std::string environment = "/proc/" + std::to_string(neighbour_) + "/environ";
  for (const std::string& path : {file_, folder_, environment})
    EXPECT_TRUE(is_refused([&] { return open(path.c_str(), O_RDONLY); }, EACCES)) << path;
}

TEST_F(Sandbox, OpensNoFileAtAllWithoutLandlock) {
  EXPECT_EQ(error_of([&] { return open(file_.c_str(), O_RDONLY); }, Layers::FilterOnly), EPERM);
}

TEST_F(Sandbox, ChangesNoFile) {
  const std::string other = folder_ + "/other";
  for (const int flags : {O_WRONLY, O_RDWR, O_RDONLY | O_TRUNC})
    EXPECT_TRUE(is_refused([&] { return open(file_.c_str(), flags); })) << flags;
  EXPECT_TRUE(is_refused([&] { return open(other.c_str(), O_RDONLY | O_CREAT, 0600); }));
  EXPECT_TRUE(is_refused([&] { return truncate(file_.c_str(), 1); }));
  EXPECT_TRUE(is_refused([&] { return chmod(file_.c_str(), 0644); }));
  EXPECT_TRUE(is_refused([&] { return rename(file_.c_str(), other.c_str()); }));
  EXPECT_TRUE(is_refused([&] { return unlink(other.c_str()); }));
  EXPECT_TRUE(is_refused([&] { return mkdir(other.c_str(), 0700); }));
}

TEST_F(Sandbox, MakesNoSocketAndReachesNoListener) {
  for (const int family : {AF_INET, AF_UNIX})
    EXPECT_TRUE(is_refused([family] { return socket(family, SOCK_STREAM, 0); })) << family;

  // Nor could it turn a socket that it holds towards an address.
  const int listener = socket(AF_INET, SOCK_DGRAM, 0);
  const int held = socket(AF_INET, SOCK_DGRAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener, generic, size), 0);
  ASSERT_EQ(getsockname(listener, generic, &size), 0);
  const msghdr message{.msg_name = generic, .msg_namelen = size};
  EXPECT_TRUE(is_refused([&] { return sendto(held, "x", 1, 0, generic, size); }));
  EXPECT_TRUE(is_refused([&] { return sendmsg(held, &message, 0); }));
  EXPECT_TRUE(is_refused([&] { return connect(held, generic, size); }));
  // These would have the kernel signal a process.
  EXPECT_TRUE(is_refused([&] { return fcntl(held, F_SETOWN, neighbour_); }));
  EXPECT_TRUE(is_refused([&] { return ioctl(held, FIOSETOWN, &neighbour_); }));
  close(listener);
  close(held);
}

TEST_F(Sandbox, SignalsAndLimitsNoOtherProcess) {
  const rlimit none{0, 0};
  EXPECT_TRUE(is_refused([&] { return kill(neighbour_, SIGCONT); }));
  EXPECT_TRUE(is_refused([&] { return tgkill(neighbour_, neighbour_, SIGCONT); }));
  EXPECT_TRUE(is_refused([&] { return sigqueue(neighbour_, SIGCONT, {}); }));
  EXPECT_TRUE(is_refused([&] { return prlimit(neighbour_, RLIMIT_CORE, &none, nullptr); }));
}

// Landlock forbids these too, so each is also tried under the filter alone. Many machines forbid them to all.
TEST_F(Sandbox, TracesNoOtherProcess) {
  char byte = 0;
  const iovec place{&byte, 1};
  for (const Layers layers : {Layers::Both, Layers::FilterOnly}) {
    EXPECT_EQ(error_of([&] { return ptrace(PTRACE_SEIZE, neighbour_, nullptr, nullptr); }, layers), EPERM);
    EXPECT_EQ(error_of([&] { return process_vm_readv(neighbour_, &place, 1, &place, 1, 0); }, layers), EPERM);
    EXPECT_EQ(error_of([&] { return process_vm_writev(neighbour_, &place, 1, &place, 1, 0); }, layers),
              EPERM);
  }
}

TEST_F(Sandbox, StartsThreadsButNoProcessOrProgram) {
  const auto run_thread = [] {
    long result = -1;
    std::thread([&result] { result = 0; }).join();
    return result;
  };
  EXPECT_EQ(error_of(run_thread), 0);
  EXPECT_TRUE(is_refused([] { return fork(); }));
  const std::string absent = folder_ + "/absent";
  EXPECT_EQ(error_of([&] { return execl(absent.c_str(), "absent", nullptr); }), EPERM);
}

TEST_F(Sandbox, RefusesEvenHarmlessCallsThatAreNotListed) {
  EXPECT_TRUE(is_refused([] { return syscall(SYS_getppid); }));
}

}  // namespace
}  // namespace skiff::process
