#pragma once

#include <array>
#include <span>

#include "engine/js/realm.h"
#include "engine/js/to_js.h"

namespace skiff::js {

// A callback function, or an object that implements a callback interface.
class Callback final : public Cell {
 public:
  // `operation` is the method of a callback interface, such as "handleEvent".
  explicit Callback(v8::Local<v8::Object> object, const char* operation = nullptr);

  v8::Local<v8::Object> object() const { return object_.get().As<v8::Object>(); }
  // The realm that handed the callback over; arguments are wrapped for its world.
  Realm& realm() const { return *realm_; }
  bool is_same(const Callback& other) const;

  // Calls it and reports what it throws, as for a listener or a timer. Needs no scope. False if it threw.
  template <class This, class... Args>
  bool call_and_report(const This& receiver, const Args&... args) const {
    const RealmScope scope(*realm_);
    std::array<Local, sizeof...(Args)> values{to_js(args)...};
    return !invoke_and_report(to_js(receiver), values).IsEmpty();
  }

  // Calls it from inside a binding; an exception stays pending and the result is JsError::Pending.
  template <class This, class... Args>
  Result<Local> call(const This& receiver, const Args&... args) const {
    std::array<Local, sizeof...(Args)> values{to_js(args)...};
    return invoke(to_js(receiver), values);
  }

  Result<Local> invoke(Local receiver, std::span<Local> arguments) const;
  // Empty if it threw.
  Local invoke_and_report(Local receiver, std::span<Local> arguments) const;

  void Trace(Visitor* visitor) const override { trace(visitor, object_, realm_); }

 private:
  Value object_;
  Member<Realm> realm_;
  const char* operation_;
};

// The receiver for callbacks that have none.
inline constexpr std::monostate undefined;

}  // namespace skiff::js
