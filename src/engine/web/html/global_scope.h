#pragma once

#include <string_view>

#include "engine/js/realm.h"
#include "engine/runtime/event_loop.h"
#include "engine/web/dom/event_target.h"
#include "engine/web/dom/supplement.h"
#include "url/origin.h"
#include "url/url.h"

namespace skiff::web {

class Document;
struct ConsoleMessage;

// What a Window and a worker's global have in common, with their environment settings.
// https://html.spec.whatwg.org/#environment-settings-object
class GlobalScope : public EventTarget {
 public:
  // The global of the running function's realm.
  static GlobalScope& current();

  virtual const url::Url& url() const = 0;
  virtual const url::Url& base_url() const = 0;
  virtual const url::Origin& origin() const = 0;
  // The top-level URL, or "" under a cross-site frame.
  virtual std::string site_for_cookies() const = 0;
  // Null in a worker.
  virtual Document* associated_document() const { return nullptr; }

  js::Realm& main_realm() const { return *main_realm_; }
  js::Realm* home_realm() const override { return main_realm_; }
  // Made on first use.
  virtual js::Realm& realm_in(int world) { return main_realm(); }

  // False once the document has been replaced or the worker closed. Its tasks are dropped from then on.
  bool is_active() const { return is_active_; }

  // Tasks run inside the main realm. Capture collected objects in a js::Persistent.
  void queue_task(runtime::Task task);
  // On the page's clock. Cancel with runtime::EventLoop::cancel().
  runtime::TimerId queue_task_after(double delay_ms, runtime::Task task);
  // Runs `cleanup` when the scope stops being active, unless `key` has been forgotten.
  void on_deactivation(const void* key, runtime::Task cleanup);
  void forget_deactivation(const void* key);

  // Milliseconds since the time origin, as performance.now() reads.
  double now() const;
  // In page time: see runtime/clock.h.
  double time_origin() const { return time_origin_; }

  // Tells the tab's observers something that the engine itself noticed, such as a blocked request.
  void log_error(std::string_view message);
  virtual void add_console_message(const ConsoleMessage& message) = 0;

  template <class T>
  T& supplement() {
    return supplements_.get<T>(*this);
  }

  void Trace(js::Visitor* visitor) const override;

 protected:
  GlobalScope();
  void set_main_realm(js::Realm& realm) { main_realm_ = &realm; }
  void reset_time_origin(double page_time_ms) { time_origin_ = page_time_ms; }
  Supplements& supplements() { return supplements_; }
  void deactivate();

 private:
  runtime::Task own(runtime::Task task);

  js::Member<js::Realm> main_realm_;
  Supplements supplements_;
  std::unordered_map<const void*, runtime::Task> cleanups_;
  double time_origin_;
  bool is_active_ = true;
};

}  // namespace skiff::web
