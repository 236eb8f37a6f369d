#include "engine/js/callback.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"

namespace skiff::js {

Callback::Callback(v8::Local<v8::Object> object, const char* operation)
    : object_(object), realm_(&Realm::current()), operation_(operation) {}

bool Callback::is_same(const Callback& other) const {
  const v8::HandleScope handles(isolate());
  return object() == other.object() && realm_->world() == other.realm_->world();
}

Result<Local> Callback::invoke(Local receiver, std::span<Local> arguments) const {
  const v8::Local<v8::Context> context = realm_->context();
  const v8::Context::BackupIncumbentScope incumbent(context);
  Local function = object();
  if (!function->IsFunction()) {
    if (!operation_) return v8::Undefined(isolate());
    receiver = object();
    function = TRY(get_property(object(), operation_));
    if (!function->IsFunction()) {
      throw_error({JsError::Type, concat("The callback's '", operation_, "' is not a function.")});
      return fail(JsError::Pending, {});
    }
  }
  return checked(function.As<v8::Function>()->Call(context, receiver, static_cast<int>(arguments.size()),
                                                   arguments.data()));
}

Local Callback::invoke_and_report(Local receiver, std::span<Local> arguments) const {
  if (realm_->is_detached() || isolate()->IsExecutionTerminating()) return {};
  // Errors go to the global that made the function, whoever registered it.
  const v8::Context::Scope entered(object()->GetCreationContext(isolate()).FromMaybe(realm_->context()));
  const ScriptScope script;
  const v8::TryCatch caught(isolate());
  if (const Result<Local> result = invoke(receiver, arguments)) return *result;
  report_exception(caught);
  return {};
}

Local callback_to_js(const Callback& callback) { return callback.object(); }

}  // namespace skiff::js
