#pragma once

#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigator.h"
#include "engine/web/messaging/message_port.h"
#include "engine/web/workers/worker_location.h"

namespace skiff::web {

class WorkerThread;
struct FetchRequest;
struct WholeResponse;
struct WorkerStart;

class WorkerNavigator final : public NavigatorBase {
  SKIFF_INTERFACE(WorkerNavigator);

 public:
  using NavigatorBase::NavigatorBase;
};

// https://html.spec.whatwg.org/#the-workerglobalscope-common-interface
class WorkerGlobalScope : public GlobalScope {
  SKIFF_INTERFACE(WorkerGlobalScope);

 public:
  const url::Url& url() const override { return url_; }
  const url::Url& base_url() const override { return url_; }
  const url::Origin& origin() const override { return origin_; }
  std::string site_for_cookies() const override { return site_for_cookies_; }
  void add_console_message(const ConsoleMessage& message) override;

  WorkerGlobalScope* self() { return this; }
  WorkerLocation& location() { return supplement<WorkerLocation>(); }
  WorkerNavigator& navigator() { return supplement<WorkerNavigator>(); }
  Result<void> import_scripts(const std::vector<std::string>& urls);

 protected:
  WorkerGlobalScope(WorkerThread& thread, const WorkerStart& start);
  // Nothing if the response is not a script.
  static std::optional<std::string> source_of(const WholeResponse& response);

  WorkerThread& thread_;
  url::Url url_;
  url::Origin origin_;
  std::string site_for_cookies_;
  bool is_module_;
};

// https://html.spec.whatwg.org/#dedicated-workers-and-the-dedicatedworkerglobalscope-interface
class DedicatedWorkerGlobalScope final : public WorkerGlobalScope {
  SKIFF_INTERFACE(DedicatedWorkerGlobalScope);

 public:
  DedicatedWorkerGlobalScope(WorkerThread& thread, const WorkerStart& start);
  static DedicatedWorkerGlobalScope* create(WorkerThread& thread, WorkerStart& start);

  // Fetches and runs the worker's script, and then lets its messages in.
  void load(FetchRequest request);
  void shut_down() { deactivate(); }

  const std::string& name() const { return name_; }
  template <class Transfer>
  Result<void> post_message(js::Local message, const Transfer& transfer) {
    return port_->post_message(message, transfer);
  }
  static void close();

  void Trace(js::Visitor* visitor) const override;

 private:
  void run_classic(const Result<WholeResponse>& response);
  void give_up(std::string reason);

  std::string name_;
  js::Member<MessagePort> port_;
};

}  // namespace skiff::web
