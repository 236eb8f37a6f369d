#include "engine/process/sandbox.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/strings.h"

namespace skiff::process {
namespace {

std::unexpected<Error> unavailable(std::string_view layer, int error) {
  return fail(concat(layer, " is not available: ", std::strerror(error)));
}

// Where V8's library is, and so the libraries and fonts that Skiff brings.
std::string library_folder() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&v8::V8::GetVersion), &library);
  const std::string_view path = library.dli_fname ? library.dli_fname : "";
  return std::string(path.substr(0, path.rfind('/')));
}

// Every right that the kernel knows is refused unless a rule grants it.
uint64_t handled_rights(long abi) {
  constexpr std::array<unsigned, 5> rights_by_abi{13, 14, 15, 15, 16};
  return (uint64_t{1} << rights_by_abi.at(std::min<size_t>(abi, rights_by_abi.size()) - 1)) - 1;
}

void allow_reading(int ruleset, const std::string& folder) {
  const landlock_path_beneath_attr rule{LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
                                        open(folder.c_str(), O_PATH | O_CLOEXEC | O_DIRECTORY)};
  if (rule.parent_fd < 0) return;
  syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
}

constexpr std::array always_allowed{
    // Memory
    "brk", "mmap", "mprotect", "mremap", "munmap", "madvise", "pkey_mprotect", "membarrier",
    // Threads
    "futex", "rseq", "set_robust_list", "sched_yield", "sched_getaffinity", "gettid", "getpid", "exit",
    "exit_group", "eventfd2",
    // Signals, of its own faults
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall",
    // Time and chance
    "clock_gettime", "clock_getres", "gettimeofday", "clock_nanosleep", "nanosleep", "getrusage", "getrandom",
    // Descriptors that it holds
    "read", "recvfrom", "pread64", "write", "writev", "lseek", "fstat", "close", "poll", "ppoll"};

constexpr std::array for_finding_files{"newfstatat", "stat",       "statx",    "access",     "faccessat",
                                       "faccessat2", "getdents64", "readlink", "readlinkat", "fstatfs"};

void add_rules(scmp_filter_ctx filter, bool allows_opening_files) {
  const auto allow = [filter](const char* name, auto... conditions) {
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name), sizeof...(conditions),
                     conditions...);
  };
  for (const char* name : always_allowed) allow(name);
  // send(), with no address.
  allow("sendto", scmp_arg_cmp{4, SCMP_CMP_EQ, 0, 0});
  // Threads, never processes. clone3 hides its flags from the filter, so the C library must fall back.
  allow("clone", scmp_arg_cmp{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD});
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
  if (!allows_opening_files) return;
  allow("openat", scmp_arg_cmp{2, SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY});
  for (const char* name : for_finding_files) allow(name);
}

}  // namespace

Result<void> confine_files() {
  const long abi = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (abi < 1) return unavailable("Landlock", errno);
  const landlock_ruleset_attr attributes{.handled_access_fs = handled_rights(abi)};
  const auto ruleset =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0));
  if (ruleset < 0) return unavailable("Landlock", errno);

  const std::string libraries = library_folder();
  for (const std::string& folder :
       {libraries, libraries + "/../fonts", libraries + "/../var/cache/fontconfig",
        std::string("/usr/share/fonts"), std::string("/usr/local/share/fonts")})
    allow_reading(ruleset, folder);
  if (const char* font_cache = std::getenv("SKIFF_FONT_CACHE")) allow_reading(ruleset, font_cache);
  const bool is_confined =
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
  const int error = errno;
  close(ruleset);
  if (!is_confined) return unavailable("Landlock", error);
  return {};
}

Result<SyscallFilter> SyscallFilter::compile(bool allows_opening_files) {
  if (prctl(PR_GET_SECCOMP) < 0) return unavailable("seccomp", errno);
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                                 seccomp_release);
  if (!filter) return unavailable("seccomp", ENOSYS);
  // As a tree: the kernel runs the filter for every call number when a tab installs it.
  seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2);
  add_rules(filter.get(), allows_opening_files);

  SyscallFilter compiled;
  size_t size = 0;
  int error = seccomp_export_bpf_mem(filter.get(), nullptr, &size);
  compiled.program_.resize(size / sizeof(sock_filter));
  if (error == 0) error = seccomp_export_bpf_mem(filter.get(), compiled.program_.data(), &size);
  if (error < 0) return unavailable("seccomp", -error);
  return compiled;
}

Result<void> SyscallFilter::apply() const {
  const sock_fprog program{static_cast<unsigned short>(program_.size()),
                           const_cast<sock_filter*>(program_.data())};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) != 0)
    return unavailable("seccomp", errno);
  return {};
}

}  // namespace skiff::process
