#include "engine/js/promise.h"

#include "engine/js/interface_spec.h"

namespace skiff::js {
namespace {

// Ties a C++ function's life to a JavaScript function's.
class NativeClosure final : public Wrappable {
  SKIFF_INTERFACE(NativeClosure);

 public:
  NativeClosure(NativeBody body, Wrappable* kept) : body_(std::move(body)), kept_(kept) {}

  static void call(const CallInfo& info) {
    const Result<Local> result = static_cast<NativeClosure*>(unwrap(info.Data()))->body_(info);
    if (!result) return throw_error(result.error());
    if (!result->IsEmpty()) info.GetReturnValue().Set(*result);
  }

  void Trace(Visitor* visitor) const override {
    trace(visitor, kept_);
    Wrappable::Trace(visitor);
  }

 private:
  NativeBody body_;
  Member<Wrappable> kept_;
};

const InterfaceSpec NativeClosure::interface_spec{.name = "NativeClosure",
                                                  .flags = InterfaceSpec::NoInterfaceObject};

struct Microtask {
  std::function<void()> steps;
  Persistent<Realm> realm;

  static void run(void* data) {
    const std::unique_ptr<Microtask> task(static_cast<Microtask*>(data));
    std::optional<RealmScope> scope;
    if (task->realm) scope.emplace(*task->realm);
    task->steps();
  }
};

}  // namespace

Promise::Promise(Realm& realm) : realm_(&realm) {
  const RealmScope scope(realm);
  // This fails only while script is being terminated; the promise then stays inert.
  if (v8::Local<v8::Promise::Resolver> resolver;
      v8::Promise::Resolver::New(realm.context()).ToLocal(&resolver))
    resolver_.set(resolver);
}

void Promise::resolve_value(Local value) {
  if (!resolver_.empty())
    resolver_.get().As<v8::Promise::Resolver>()->Resolve(realm_->context(), value).IsJust();
}

void Promise::reject_value(Local reason) {
  const RealmScope scope(*realm_);
  if (!resolver_.empty())
    resolver_.get().As<v8::Promise::Resolver>()->Reject(realm_->context(), reason).IsJust();
}

void Promise::reject(const Error& error) {
  const RealmScope scope(*realm_);
  reject_value(to_exception(error));
}

void Promise::mark_as_handled() {
  const v8::HandleScope handles(isolate());
  if (!resolver_.empty()) get()->MarkAsHandled();
}

bool Promise::is_pending() const {
  const v8::HandleScope handles(isolate());
  return !resolver_.empty() && get()->State() == v8::Promise::kPending;
}

Local promise_to_js(const Promise& promise) { return promise.get(); }

v8::Local<v8::Function> make_function(NativeBody body, Wrappable* keep_alive) {
  const Local closure = make<NativeClosure>(std::move(body), keep_alive)->wrapper();
  return v8::Function::New(current_context(), NativeClosure::call, closure, 0,
                           v8::ConstructorBehavior::kThrow)
      .FromMaybe(v8::Local<v8::Function>());
}

void when_settled(Local value, std::function<void(bool fulfilled, Local result)> reaction,
                  Wrappable* keep_alive) {
  if (!value->IsPromise()) value = to_js(resolved_promise(value));
  const auto shared = std::make_shared<decltype(reaction)>(std::move(reaction));
  const auto handler = [&](bool fulfilled) {
    return make_function(
        [shared, fulfilled](const CallInfo& info) -> Result<Local> {
          (*shared)(fulfilled, info[0]);
          return {};
        },
        keep_alive);
  };
  const v8::Local<v8::Function> on_fulfilled = handler(true);
  const v8::Local<v8::Function> on_rejected = handler(false);
  if (value->IsPromise() && !on_fulfilled.IsEmpty() && !on_rejected.IsEmpty())
    std::ignore = value.As<v8::Promise>()->Then(current_context(), on_fulfilled, on_rejected);
}

void queue_microtask(std::function<void()> steps) {
  Realm* realm = isolate()->InContext() ? &Realm::current() : nullptr;
  isolate()->EnqueueMicrotask(Microtask::run, new Microtask{std::move(steps), realm});
}

}  // namespace skiff::js
