#pragma once

#include <unordered_map>

#include "engine/js/wrappable.h"

namespace skiff::js {

// One global object as one world sees it. World 0 is the page's own. Its V8 context costs a millisecond, so
// it is made on first use: most blank pages and error pages never need one.
class Realm final : public Cell {
 public:
  // `reused_proxy` keeps a frame's WindowProxy across navigations.
  static Realm* create(Wrappable& global, int world, v8::Local<v8::Object> reused_proxy = {});
  static Realm* of(v8::Local<v8::Context> context);
  // The realm of the running function, or the one that C++ entered.
  static Realm& current();

  Realm(Wrappable& global, int world);

  bool has_context() const { return !context_.IsEmpty(); }
  v8::Local<v8::Context> context() const {
    if (!has_context()) [[unlikely]]
      make_context({});
    return context_.Get(isolate());
  }
  Wrappable& global() const { return *global_; }
  int world() const { return world_; }

  // Realms with equal tokens reach each other's globals without an access check.
  void set_security_token(std::string token);
  // Ends the realm: its callbacks no longer run, and its global proxy is free for the next document.
  void detach();
  bool is_detached() const { return is_detached_; }

  // Builds the interface in this realm on first use.
  v8::Local<v8::Function> interface_object(const InterfaceSpec& interface);
  v8::Local<v8::Object> prototype(const InterfaceSpec& interface);
  v8::Local<v8::Object> new_wrapper(const InterfaceSpec& interface);

  // Room for what a feature keeps once per realm, under the address of any constant of its own.
  Value& slot(const void* key) { return slots_[key]; }

  void Trace(Visitor* visitor) const override;

 private:
  void make_context(v8::Local<v8::Object> reused_proxy) const;

  mutable v8::TracedReference<v8::Context> context_;
  std::string security_token_;
  Member<Wrappable> global_;
  int world_;
  bool is_detached_ = false;
  std::unordered_map<const void*, Value> slots_;
};

// Enters a realm, with a handle scope, for C++ that no script called.
class RealmScope {
 public:
  explicit RealmScope(const Realm& realm) : handles_(isolate()), context_(realm.context()) {}

 private:
  v8::HandleScope handles_;
  v8::Context::Scope context_;
};

inline v8::Local<v8::Context> current_context() { return isolate()->GetCurrentContext(); }

}  // namespace skiff::js
