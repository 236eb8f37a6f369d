#include "engine/js/vm.h"

#include <unistd.h>

#include <cstdlib>

#include "base/channel.h"
#include "engine/js/cross_origin.h"
#include "engine/js/global_object.h"
#include "engine/js/platform.h"
#include "engine/js/snapshot.h"
#include "engine/js/templates.h"

namespace skiff::js {

constinit thread_local ThreadHeap thread_heap;

namespace {

const Embedder* the_embedder = nullptr;
thread_local Vm* current_vm = nullptr;
uint32_t stress_interval = 0;

class StackRootList final : public Cell {
 public:
  void Trace(Visitor* visitor) const override {
    for (const StackRoot* root = heap_.stack_roots; root; root = root->previous()) root->trace_roots(visitor);
  }

 private:
  const ThreadHeap& heap_ = thread_heap;
};

[[noreturn]] void exit_out_of_memory(const char*, const v8::OOMDetails&) {
  _exit(channel::exit_out_of_memory);
}

// V8 sets no limit on the C++ heap, where nodes live. It only collects ever more often as that grows.
void check_cpp_heap(v8::Isolate* isolate, v8::GCType, v8::GCCallbackFlags) {
  const size_t used = isolate->GetCppHeap()->CollectStatistics(cppgc::HeapStatistics::kBrief).used_size_bytes;
  if (used > current_vm->options().max_heap_mb << 20U) _exit(channel::exit_out_of_memory);
}

}  // namespace

const Embedder& embedder() { return *the_embedder; }

void set_gc_stress(uint32_t mean_interval) { stress_interval = mean_interval; }

void begin_gc_stress() { thread_heap.is_under_stress = stress_interval > 0; }

void stress_collector() {
  if (static_cast<uint32_t>(random()) % stress_interval == 0)
    isolate()->MemoryPressureNotification(v8::MemoryPressureLevel::kCritical);
}

void initialize_v8(const Embedder& embedder, std::string_view extra_flags) {
  the_embedder = &embedder;
  // The snapshot is our own build's, and a checksum of it would cost every start a millisecond.
  v8::V8::SetFlagsFromString("--no-verify-snapshot-checksum --no-rehash-snapshot");
  // By default a tab would gather dozens of dead pages before its first full collection.
  v8::V8::SetFlagsFromString("--initial-old-space-size=2");
  v8::V8::SetFlagsFromString(extra_flags.data(), extra_flags.size());
  v8::V8::SetFatalMemoryErrorCallback(exit_out_of_memory);
  v8::V8::InitializePlatform(&platform());
  cppgc::InitializeProcess();
  v8::V8::Initialize();
}

Vm::Vm(const Options& options) : options_(options) {
  static v8::ArrayBuffer::Allocator* const buffer_allocator =
      v8::ArrayBuffer::Allocator::NewDefaultAllocator();

  v8::CppHeapCreateParams heap_params({});
  heap_params.marking_support = cppgc::Heap::MarkingType::kAtomic;
  heap_params.sweeping_support = cppgc::Heap::SweepingType::kAtomic;

  v8::Isolate::CreateParams params;
  params.array_buffer_allocator = buffer_allocator;
  params.cpp_heap = v8::CppHeap::Create(&platform(), heap_params).release();
  params.constraints.ConfigureDefaultsFromHeapSize(0, options.max_heap_mb << 20U);
  params.oom_error_callback = exit_out_of_memory;
  params.allow_atomics_wait = options.kind == InWorker;
  if (!options.snapshot.empty()) {
    snapshot_data_ = {options.snapshot.data(), static_cast<int>(options.snapshot.size())};
    params.snapshot_blob = &snapshot_data_;
    params.external_references = external_references();
  }

  v8::Isolate* isolate = v8::Isolate::Allocate();
  attach_isolate_to_this_thread(isolate);
  v8::Isolate::Initialize(isolate, params);
  isolate->Enter();
  isolate->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  isolate->SetFailedAccessCheckCallbackFunction(throw_access_error);
  thread_heap = {isolate, &isolate->GetCppHeap()->GetAllocationHandle()};
  current_vm = this;
  stack_roots_ = make<StackRootList>();
  isolate->AddGCEpilogueCallback(check_cpp_heap, v8::kGCTypeMarkSweepCompact);

  const v8::HandleScope handles(isolate);
  start_templates(options.kind);
  if (!options.snapshot.empty()) adopt_snapshot_templates();
  embedder().configure(*isolate);
  // The window's Vm begins in the zygote, which must not collect before it forks.
  if (options.kind == InWorker) begin_gc_stress();
}

Vm::~Vm() {
  v8::Isolate* ending = isolate();
  stack_roots_.Clear();
  spare_contexts_.clear();
  forget_templates();
  ending->Exit();
  ending->Dispose();
  detach_isolate(ending);
  thread_heap = {};
  current_vm = nullptr;
}

Vm& Vm::current() { return *current_vm; }

v8::Local<v8::Context> Vm::new_context(const InterfaceSpec& interface, v8::Local<v8::Object> reused_proxy) {
  if (!spare_contexts_.empty() && reused_proxy.IsEmpty()) {
    const v8::Local<v8::Context> spare = spare_contexts_.back().Get(isolate());
    spare_contexts_.pop_back();
    return spare;
  }
  if (options_.snapshot.empty()) return build_context(interface, reused_proxy);
  // Callers cannot handle failure, so a termination waits until the context exists.
  v8::Local<v8::Context> context;
  bool was_terminating = false;
  while (!v8::Context::FromSnapshot(isolate(), 0, {}, nullptr, reused_proxy).ToLocal(&context)) {
    if (!isolate()->IsExecutionTerminating()) std::abort();
    was_terminating = true;
    isolate()->CancelTerminateExecution();
  }
  if (was_terminating) isolate()->TerminateExecution();
  return context;
}

v8::Local<v8::Context> Vm::add_spare_context(const InterfaceSpec& interface) {
  auto earlier = std::exchange(spare_contexts_, {});
  const v8::Local<v8::Context> context = new_context(interface, {});
  earlier.emplace_back(isolate(), context);
  spare_contexts_ = std::move(earlier);
  return context;
}

void Vm::collect_garbage() { isolate()->LowMemoryNotification(); }

}  // namespace skiff::js
