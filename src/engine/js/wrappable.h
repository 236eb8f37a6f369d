#pragma once

#include "engine/js/errors.h"
#include "engine/js/heap.h"

namespace skiff::js {

class Realm;
struct InterfaceSpec;

// The base of every object that implements an IDL interface. Its wrapper, one per world, is made on first
// use.
class Wrappable : public v8::Object::Wrappable {
 public:
  virtual const InterfaceSpec& interface() const = 0;
  bool implements(const InterfaceSpec& wanted) const;

  // The realm whose prototypes a new wrapper gets; null means the realm of the running function.
  virtual Realm* home_realm() const { return nullptr; }

  // The wrapper for the running world.
  v8::Local<v8::Object> wrapper();
  // Empty if the world has not seen this object.
  v8::Local<v8::Object> existing_wrapper(int world) const;
  void attach_wrapper(v8::Local<v8::Object> wrapper, int world);

  void Trace(Visitor* visitor) const override;
  const char* GetHumanReadableName() const override;

 private:
  struct IsolatedWrapper;

  v8::TracedReference<v8::Object> main_wrapper_;
  Member<Cell> isolated_wrappers_;
};

// The object behind a wrapper, or null for any other value.
Wrappable* unwrap(v8::Local<v8::Value> value);

template <class T>
T* downcast(Wrappable* object) {
  return object && object->implements(T::interface_spec) ? static_cast<T*>(object) : nullptr;
}
template <class T>
const T* downcast(const Wrappable* object) {
  return downcast<T>(const_cast<Wrappable*>(object));
}

template <class T>
T* unwrap_as(v8::Local<v8::Value> value) {
  return downcast<T>(unwrap(value));
}

}  // namespace skiff::js

// Opens a class that a bindings.js file exposes. The generator defines `interface_spec`.
#define SKIFF_INTERFACE(Name)                                                             \
 public:                                                                                  \
  static const ::skiff::js::InterfaceSpec interface_spec;                                 \
  const ::skiff::js::InterfaceSpec& interface() const override { return interface_spec; } \
                                                                                          \
 private:
