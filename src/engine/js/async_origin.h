#pragma once

#include <string>
#include <string_view>

namespace skiff::js {

// Where a callback was set up, in words that only a debugger reads. Without one, all of this is empty.
class AsyncOrigin {
 public:
  static std::string capture(std::string_view description) { return capturer ? capturer(description) : ""; }

  // Surrounds the callback's run.
  explicit AsyncOrigin(const std::string& origin) { current = origin; }
  ~AsyncOrigin() { current.clear(); }
  AsyncOrigin(const AsyncOrigin&) = delete;
  AsyncOrigin& operator=(const AsyncOrigin&) = delete;

  static inline thread_local std::string (*capturer)(std::string_view description) = nullptr;
  static inline thread_local std::string current;
};

}  // namespace skiff::js
