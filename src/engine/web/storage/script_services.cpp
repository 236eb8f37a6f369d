#include "engine/web/storage/script_services.h"

#include "base/unicode.h"
#include "engine/js/callback.h"
#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/js/script_library.h"
#include "engine/web/dom/event.h"
#include "engine/web/html/event_handlers.h"
#include "engine/web/html/scripting/error_reporting.h"
#include "engine/web/html/structured_clone.h"
#include "engine/web/storage/script_calls.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {
namespace {

using Arguments = v8::FunctionCallbackInfo<v8::Value>;

thread_local uint32_t checkpoints = 0;
void count_checkpoint(v8::Isolate*, void*) { ++checkpoints; }

class ChildTarget final : public EventTarget {
 public:
  EventTarget* parent_for_event(const Event&) override { return parent; }
  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, parent);
    EventTarget::Trace(visitor);
  }

  js::Member<EventTarget> parent;
};

// Pages can tamper with what the scripts are built from, so no argument is taken on trust.
template <class T>
Result<T*> wrapped(js::Local value) {
  if (T* object = js::unwrap_as<T>(value)) return object;
  return fail(JsError::Type, "Illegal invocation");
}

Result<js::Local> create_target(const Arguments& arguments) {
  auto* target = js::make<ChildTarget>();
  const v8::Local<v8::Object> wrapper = target->wrapper();
  if (wrapper->SetPrototypeV2(js::current_context(), arguments[0]).IsNothing())
    return fail(JsError::Pending, {});
  const auto set_parent = [target](const Arguments& given) -> Result<js::Local> {
    target->parent = js::unwrap_as<EventTarget>(given[0]);
    return {};
  };
  return js::to_js(std::array<js::Local, 2>{wrapper, js::make_function(set_parent, target)});
}

Result<js::Local> fire(const Arguments& arguments) {
  EventTarget* target = TRY(wrapped<EventTarget>(arguments[0]));
  Event* event = TRY(wrapped<Event>(arguments[1]));
  if (event->is_dispatching()) return fail(DomError::InvalidState, "The event is being dispatched.");
  const uint32_t errors_before = uncaught_count();
  fire_event(*target, *event);
  return js::to_js(uncaught_count() != errors_before);
}

Result<js::Local> access_handler(const Arguments& arguments) {
  EventTarget* target = TRY(wrapped<EventTarget>(arguments[0]));
  const Atom type(TRY(js::to_string(arguments[1])));
  if (arguments.Length() > 2) set_event_handler(*target, type, arguments[2]);
  return event_handler(*target, type);
}

Result<js::Local> queue_task(const Arguments& arguments) {
  GlobalScope::current().queue_task(
      [steps = js::Persistent<js::Callback>(TRY(to_steps(arguments[0])))] { run_steps(*steps, {}); });
  return {};
}

Result<js::Local> serialize_to_string(const Arguments& arguments) {
  return to_byte_string(TRY(serialize_for_storage(arguments[0])));
}

Result<js::Local> deserialize_from_string(const Arguments& arguments) {
  return deserialize_from_storage(TRY(from_byte_string(arguments[0])));
}

}  // namespace

v8::Local<v8::Object> storage_natives() {
  js::isolate()->AddMicrotasksCompletedCallback(count_checkpoint);
  const v8::Local<v8::Object> object = v8::Object::New(js::isolate());
  const auto define = [object](std::string_view name, js::NativeBody body) {
    js::define_property(object, name, js::to_js(js::make_function(std::move(body))));
  };
  define("hasStorage",
         [](const Arguments&) { return js::to_js(storage_origin(GlobalScope::current()).has_value()); });
  define("checkpoint", [](const Arguments&) { return js::to_js(checkpoints); });
  define("call", call_for_script);
  define("createTarget", create_target);
  define("fire", fire);
  define("handler", access_handler);
  define("queueTask", queue_task);
  define("serialize", serialize_to_string);
  define("deserialize", deserialize_from_string);
  return object;
}

js::Local indexed_db(GlobalScope& global) {
  const v8::Context::Scope realm(global.realm_in(js::Realm::current().world()).context());
  return js::script_export("indexeddb.js", "factory").value_or(js::Local());
}

}  // namespace skiff::web
