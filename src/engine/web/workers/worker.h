#pragma once

#include "engine/web/html/error_event.h"
#include "engine/web/messaging/message_port.h"
#include "url/url.h"

namespace skiff::web {

class WorkerThread;
struct WorkerOptions;

// Its global keeps it alive while it runs.
// https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface
class Worker final : public EventTarget {
  SKIFF_INTERFACE(Worker);

 public:
  explicit Worker(GlobalScope& owner);
  static Result<Worker*> create(std::string_view url, const WorkerOptions& options);

  template <class Transfer>
  Result<void> post_message(js::Local message, const Transfer& transfer) {
    return port_->post_message(message, transfer);
  }
  void terminate();

  GlobalScope& owner() const { return *owner_; }
  void fail_to_start(std::string_view reason);
  // An error that the worker did not handle. https://html.spec.whatwg.org/#runtime-script-errors-2
  void report_error(const ErrorEvent::Details& details);

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<void> start(url::Url url, const WorkerOptions& options, std::shared_ptr<PortEnd> inner_end);

  js::Member<GlobalScope> owner_;
  js::Member<MessagePort> port_;
  std::shared_ptr<WorkerThread> thread_;
};

}  // namespace skiff::web
