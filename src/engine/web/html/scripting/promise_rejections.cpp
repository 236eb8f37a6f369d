#include "engine/web/html/scripting/promise_rejections.h"

#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/error_reporting.h"
#include "idl/promise_rejection_event_init.h"

namespace skiff::web {
namespace {

// Marks a promise that was reported, so that a late handler can be reported too.
v8::Local<v8::Private> reported_mark() {
  return v8::Private::ForApi(js::isolate(), js::to_js_name("skiff#reported"));
}

bool fire_rejection_event(GlobalScope& global, Atom type, EventFlags flags, v8::Local<v8::Promise> promise) {
  return fire_event(global, *js::make<PromiseRejectionEvent>(type, flags, promise, promise->Result()));
}

void notify_if_unhandled(GlobalScope& global, v8::Local<v8::Promise> promise) {
  if (promise->HasHandler()) return;
  if (fire_rejection_event(global, "unhandledrejection"_atom, EventFlags::Cancelable, promise))
    log_unhandled_rejection(global, promise->Result());
  if (!promise->HasHandler())
    promise->SetPrivate(js::current_context(), reported_mark(), js::to_js(true)).IsJust();
}

void notify_handled(GlobalScope& global, v8::Local<v8::Promise> promise) {
  fire_rejection_event(global, "rejectionhandled"_atom, EventFlags::None, promise);
}

}  // namespace

PromiseRejectionEvent* PromiseRejectionEvent::create(std::string_view type,
                                                     const PromiseRejectionEventInit& init) {
  return js::make<PromiseRejectionEvent>(Atom(type), event_flags(init), init.promise, init.reason);
}

void PromiseRejectionEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, promise_, reason_);
  Event::Trace(visitor);
}

void track_promise_rejection(v8::PromiseRejectMessage message) {
  const v8::Local<v8::Promise> promise = message.GetPromise();
  v8::Local<v8::Context> context;
  if (!promise->GetCreationContext(js::isolate()).ToLocal(&context)) return;
  // The page must not get hold of an isolated world's promises.
  const js::Realm* realm = js::Realm::of(context);
  if (!realm || realm->world() != 0) return;

  const bool is_rejection = message.GetEvent() == v8::kPromiseRejectWithNoHandler;
  if (!is_rejection && (message.GetEvent() != v8::kPromiseHandlerAddedAfterReject ||
                        !promise->HasPrivate(context, reported_mark()).FromMaybe(false)))
    return;
  auto& global = static_cast<GlobalScope&>(realm->global());
  global.queue_task([&global, is_rejection, held = v8::Global<v8::Promise>(js::isolate(), promise)] {
    (is_rejection ? notify_if_unhandled : notify_handled)(global, held.Get(js::isolate()));
  });
}

}  // namespace skiff::web
