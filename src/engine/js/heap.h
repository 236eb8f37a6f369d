#pragma once

#include <cppgc/allocation.h>
#include <cppgc/member.h>
#include <cppgc/persistent.h>
#include <cppgc/visitor.h>
#include <v8.h>

#include <utility>
#include <vector>

// What script can reach lives on V8's unified heap. The collector may run at any allocation. It scans the
// stack, but not a stored lambda (capture a Persistent) or a vector's buffer (use RootedVector).
namespace skiff::js {

template <class T>
using Member = cppgc::Member<T>;
template <class T>
using WeakMember = cppgc::WeakMember<T>;
using cppgc::Persistent;
using cppgc::Visitor;

// Each thread that runs script has one isolate.
struct ThreadHeap {
  v8::Isolate* isolate = nullptr;
  cppgc::AllocationHandle* allocator = nullptr;
  const class StackRoot* stack_roots = nullptr;
  bool has_isolated_worlds = false;
  bool is_under_stress = false;
};
extern constinit thread_local ThreadHeap thread_heap;

inline v8::Isolate* isolate() { return thread_heap.isolate; }

// Collects garbage at about one call in N, to expose pointers that the collector cannot see.
void stress_collector();

template <class T, class... Args>
T* make(Args&&... args) {
  if (thread_heap.is_under_stress) [[unlikely]]
    stress_collector();
  return cppgc::MakeGarbageCollected<T>(*thread_heap.allocator, std::forward<Args>(args)...);
}

// The base of collected objects that script never sees.
class Cell : public cppgc::GarbageCollected<Cell> {
 public:
  virtual ~Cell() = default;
  virtual void Trace(Visitor* visitor) const {}
};

template <class Field>
void trace_field(Visitor* visitor, const Field& field) {
  if constexpr (requires { field.begin(); }) {
    for (const auto& item : field) trace_field(visitor, item);
  } else if constexpr (requires { field.second; }) {
    trace_field(visitor, field.second);
  } else if constexpr (requires { field.Trace(visitor); }) {
    field.Trace(visitor);
  } else {
    visitor->Trace(field);
  }
}

// Traces Members, Values, structs with a Trace method, and containers of them (a map's values only).
// Standard containers are safe here because marking is atomic.
template <class... Fields>
void trace(Visitor* visitor, const Fields&... fields) {
  (trace_field(visitor, fields), ...);
}

// A JavaScript value held by a collected object.
class Value {
 public:
  Value() = default;
  explicit Value(v8::Local<v8::Value> value) { set(value); }

  bool empty() const { return reference_.IsEmpty(); }
  // Undefined when empty.
  v8::Local<v8::Value> get() const {
    return empty() ? v8::Undefined(isolate()).As<v8::Value>() : reference_.Get(isolate());
  }
  void set(v8::Local<v8::Value> value) { reference_.Reset(isolate(), value); }
  void clear() { reference_.Reset(); }
  void Trace(Visitor* visitor) const;

 private:
  v8::TracedReference<v8::Value> reference_;
};

// A local variable that the collector asks for its pointers.
class StackRoot {
 public:
  StackRoot() : previous_(std::exchange(thread_heap.stack_roots, this)) {}
  StackRoot(const StackRoot&) = delete;
  StackRoot& operator=(const StackRoot&) = delete;
  static void* operator new(size_t) = delete;

  const StackRoot* previous() const { return previous_; }
  virtual void trace_roots(Visitor* visitor) const = 0;

 protected:
  ~StackRoot() { thread_heap.stack_roots = previous_; }

 private:
  const StackRoot* previous_;
};

// A local vector that keeps its objects alive. A plain std::vector<T*> will do while something else holds
// them, such as a tree that no script can change meanwhile.
template <class T>
class RootedVector final : public std::vector<T*>, StackRoot {
 public:
  RootedVector() = default;
  template <class Range>
  explicit RootedVector(const Range& items) : std::vector<T*>(items.begin(), items.end()) {}

 private:
  void trace_roots(Visitor* visitor) const override {
    for (T* item : *this) visitor->Trace(Member<T>(item));
  }
};

}  // namespace skiff::js
