#pragma once

#include <functional>
#include <map>
#include <string_view>

namespace skiff::web {

class Document;
class GlobalScope;

struct FinishedHandler {
  const Document& document;
  // An event's type, or a function's name such as "setTimeout".
  std::string_view name;
  bool is_recurring;
  double duration_ms;
};

// Times a window's callback for as long as it lives, if anybody wants to know.
class HandlerTimer {
 public:
  // Of this thread.
  static std::map<const void*, std::function<void(const FinishedHandler&)>>& listeners();

  HandlerTimer(const GlobalScope& global, std::string_view name, bool is_recurring);
  HandlerTimer(const HandlerTimer&) = delete;
  HandlerTimer& operator=(const HandlerTimer&) = delete;
  ~HandlerTimer();

 private:
  const Document* document_ = nullptr;
  std::string_view name_;
  bool is_recurring_;
  double started_ms_ = 0;
};

}  // namespace skiff::web
