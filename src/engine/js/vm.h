#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/js/embedder.h"

namespace skiff::js {

// Starts V8, once per process. It starts no threads until allow_threads(), so the process may still fork.
void initialize_v8(const Embedder& embedder, std::string_view extra_flags = {});
void allow_threads();
// Sets the N of stress_collector(). It applies to workers, and to a thread that calls begin_gc_stress().
void set_gc_stress(uint32_t mean_interval);
void begin_gc_stress();

// The isolate and heap of this thread. The thread's event loop must outlive it.
class Vm {
 public:
  struct Options {
    GlobalKind kind = InWindow;
    // Must outlive the Vm. Without one, contexts are built from scratch.
    std::string_view snapshot;
    size_t max_heap_mb = 1024;
  };

  explicit Vm(const Options& options);
  ~Vm();
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;

  static Vm& current();
  const Options& options() const { return options_; }

  // A context for the global `interface`, not yet bound to an object.
  v8::Local<v8::Context> new_context(const InterfaceSpec& interface, v8::Local<v8::Object> reused_proxy);
  // Makes ahead of time the context that new_context() will give next, and lends it.
  v8::Local<v8::Context> add_spare_context(const InterfaceSpec& interface);
  static void collect_garbage();

 private:
  Options options_;
  v8::StartupData snapshot_data_{};
  Persistent<Cell> stack_roots_;
  std::vector<v8::Global<v8::Context>> spare_contexts_;
};

}  // namespace skiff::js
