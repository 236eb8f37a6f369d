#pragma once

#include "engine/js/promise.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigator.h"

// https://w3c.github.io/permissions/. The host keeps the states, which only clients change.
namespace skiff::web {

// "granted", "denied" or "prompt". It fails for a name that is no permission's.
Result<std::string> permission_state(const GlobalScope& global, std::string_view name);

class PermissionStatus final : public EventTarget {
  SKIFF_INTERFACE(PermissionStatus);

 public:
  PermissionStatus(std::string name, std::string state) : name_(std::move(name)), state_(std::move(state)) {}

  const std::string& name() const { return name_; }
  const std::string& state() const { return state_; }
  void change_to(std::string state);

 private:
  std::string name_;
  std::string state_;
};

class Permissions final : public js::Wrappable {
  SKIFF_INTERFACE(Permissions);

 public:
  explicit Permissions(GlobalScope& global) : global_(&global) {}

  Result<js::Promise*> query(v8::Local<v8::Object> descriptor);
  // Brings the statuses that script holds up to date.
  void refresh();

  js::Realm* home_realm() const override { return global_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
  std::vector<js::Member<PermissionStatus>> statuses_;
};

inline Permissions& permissions(Navigator& navigator) {
  return navigator.global_scope().supplement<Permissions>();
}

}  // namespace skiff::web
