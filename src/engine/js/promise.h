#pragma once

#include <functional>

#include "engine/js/realm.h"
#include "engine/js/to_js.h"

namespace skiff::js {

// A promise that C++ settles. Settling needs no scope, and only the first call counts.
class Promise final : public Cell {
 public:
  explicit Promise(Realm& realm = Realm::current());

  template <class T = std::monostate>
  void resolve(const T& value = {}) {
    const RealmScope scope(*realm_);
    resolve_value(to_js(value));
  }
  void reject(const Error& error);
  void reject_value(Local reason);
  void mark_as_handled();

  bool is_pending() const;
  v8::Local<v8::Promise> get() const { return resolver_.get().As<v8::Promise>(); }
  Realm& realm() const { return *realm_; }

  void Trace(Visitor* visitor) const override { trace(visitor, resolver_, realm_); }

 private:
  void resolve_value(Local value);

  Value resolver_;
  Member<Realm> realm_;
};

template <class T = std::monostate>
Promise* resolved_promise(const T& value = {}) {
  auto* promise = make<Promise>();
  promise->resolve(value);
  return promise;
}

// A function for script to call. What `body` captures in a Persistent lives as long as the function; a
// cycle through one never dies, so pass such an object as `keep_alive` and capture it raw.
using NativeBody = std::function<Result<Local>(const v8::FunctionCallbackInfo<v8::Value>&)>;
v8::Local<v8::Function> make_function(NativeBody body, Wrappable* keep_alive = nullptr);

// Calls `reaction` once `value` has settled, as `await` would.
void when_settled(Local value, std::function<void(bool fulfilled, Local result)> reaction,
                  Wrappable* keep_alive = nullptr);

// Runs `steps` at the next microtask checkpoint.
void queue_microtask(std::function<void()> steps);

}  // namespace skiff::js
