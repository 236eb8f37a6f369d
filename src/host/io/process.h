#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/io/fd.h"
#include "host/io/loop.h"

namespace skiff::io {

struct Command {
  std::string program;
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  // These become descriptors 3, 4 and so on. Standard input and output are /dev/null.
  std::vector<int> descriptors;
  int standard_error = 2;
};

// A child in a process group of its own. Destroying this kills the group.
class ChildProcess {
 public:
  static Result<std::unique_ptr<ChildProcess>> spawn(const Command& command);
  explicit ChildProcess(int pid) : pid_(pid) {}
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { finish(0); }

  // Blocks until the child ends or `grace` passes, kills what is left, and gives the child's wait status.
  int finish(Milliseconds grace);

 private:
  int pid_;
  std::optional<int> status_;
};

// Such as "exit code 3" or "signal 11 (Segmentation fault)".
std::string describe_wait_status(int status);

std::string executable_folder();
std::optional<std::string> find_on_path(std::string_view program);
// An empty variable counts as unset.
std::optional<std::string> environment_variable(const std::string& name);
// Every "NAME=value" of this process.
std::vector<std::string> environment();

}  // namespace skiff::io
