#pragma once

#include <csignal>
#include <functional>
#include <map>

#include "host/io/stream.h"

namespace skiff::io {

// Takes signals over while it lives, even from on_termination_signal(). There is one at a time.
class SignalWatcher {
 public:
  // The callback comes from the loop.
  SignalWatcher(std::initializer_list<int> signals, std::function<void()> callback);
  SignalWatcher(const SignalWatcher&) = delete;
  SignalWatcher& operator=(const SignalWatcher&) = delete;
  ~SignalWatcher();

 private:
  Fd sender_;
  std::unique_ptr<Stream> receiver_;
  std::map<int, struct sigaction> replaced_;
};

}  // namespace skiff::io
