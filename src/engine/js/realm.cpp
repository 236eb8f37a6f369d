#include "engine/js/realm.h"

#include "engine/js/templates.h"
#include "engine/js/vm.h"

namespace skiff::js {
namespace {

// V8 keeps the first slot for debuggers.
constexpr int realm_slot = 1;

}  // namespace

Realm::Realm(Wrappable& global, int world) : global_(&global), world_(world) {}

Realm* Realm::create(Wrappable& global, int world, v8::Local<v8::Object> reused_proxy) {
  auto* realm = make<Realm>(global, world);
  // Script may hold the proxy, and must find a global behind it.
  if (!reused_proxy.IsEmpty()) realm->make_context(reused_proxy);
  if (world != 0) thread_heap.has_isolated_worlds = true;
  return realm;
}

void Realm::make_context(v8::Local<v8::Object> reused_proxy) const {
  const v8::HandleScope handles(isolate());
  const v8::Local<v8::Context> context = Vm::current().new_context(global_->interface(), reused_proxy);
  context_.Reset(isolate(), context);
  // Not traced: the context keeps its global alive, and the global must keep its realms.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): no realm is made const
  context->SetAlignedPointerInEmbedderData(realm_slot, const_cast<Realm*>(this),
                                           v8::kEmbedderDataTypeTagDefault);
  global_->attach_wrapper(context->Global(), world_);
  if (!security_token_.empty()) context->SetSecurityToken(to_js_name(security_token_));
  if (is_detached_) context->DetachGlobal();
}

Realm* Realm::of(v8::Local<v8::Context> context) {
  if (context->GetNumberOfEmbedderDataFields() <= realm_slot) return nullptr;
  return static_cast<Realm*>(
      context->GetAlignedPointerFromEmbedderData(isolate(), realm_slot, v8::kEmbedderDataTypeTagDefault));
}

Realm& Realm::current() {
  const v8::HandleScope handles(isolate());
  return *of(current_context());
}

void Realm::set_security_token(std::string token) {
  security_token_ = std::move(token);
  const v8::HandleScope handles(isolate());
  if (has_context()) context()->SetSecurityToken(to_js_name(security_token_));
}

void Realm::detach() {
  is_detached_ = true;
  const v8::HandleScope handles(isolate());
  if (has_context()) context()->DetachGlobal();
}

v8::Local<v8::Function> Realm::interface_object(const InterfaceSpec& interface) {
  return build_interface_object(interface, context());
}

v8::Local<v8::Object> Realm::prototype(const InterfaceSpec& interface) {
  return prototype_of(interface_object(interface), context());
}

v8::Local<v8::Object> Realm::new_wrapper(const InterfaceSpec& interface) {
  // Copying a blank wrapper is several times faster than instantiating the template.
  Value& blank = slots_[&interface];
  if (!blank.empty()) return blank.get().As<v8::Object>()->Clone(isolate());

  // Callers cannot handle failure, so a termination waits until the wrapper exists.
  v8::Local<v8::Object> wrapper;
  bool was_terminating = false;
  while (interface_object(interface).IsEmpty() ||
         !interface_template(interface)->InstanceTemplate()->NewInstance(context()).ToLocal(&wrapper)) {
    if (was_terminating && !isolate()->IsExecutionTerminating()) std::abort();
    was_terminating = true;
    isolate()->CancelTerminateExecution();
  }
  if (was_terminating) isolate()->TerminateExecution();
  if (interface.has(InterfaceSpec::ChecksAccess)) return wrapper;
  blank.set(wrapper);
  return wrapper->Clone(isolate());
}

void Realm::Trace(Visitor* visitor) const { trace(visitor, context_, global_, slots_); }

}  // namespace skiff::js
