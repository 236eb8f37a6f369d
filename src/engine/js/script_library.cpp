#include "engine/js/script_library.h"

#include "base/strings.h"
#include "engine/js/embedder.h"
#include "engine/js/from_js.h"

namespace skiff::js {
namespace {

const ScriptSpec& find_script(std::string_view file) {
  for (const ScriptSpec* script : embedder().scripts())
    if (script->file == file) return *script;
  std::abort();  // The name is a literal of ours that no bindings list has.
}

Result<Local> run(const ScriptSpec& script) {
  const v8::Local<v8::Context> context = current_context();
  v8::ScriptOrigin origin(to_js_string(concat("skiff:", script.file)));
  const auto compiled = TRY(checked(v8::Script::Compile(context, to_js_string(script.source), &origin)));
  const Local install = TRY(checked(compiled->Run(context)));
  Local natives = script.natives ? script.natives() : v8::Object::New(isolate());
  return checked(install.As<v8::Function>()->Call(context, v8::Undefined(isolate()), 1, &natives));
}

}  // namespace

Result<Local> script_export(std::string_view file, std::string_view name) {
  const ScriptSpec& script = find_script(file);
  Value& exports = Realm::current().slot(&script);
  if (exports.empty()) exports.set(TRY(run(script)));
  return get_property(exports.get().As<v8::Object>(), name);
}

Result<Local> invoke_script_export(std::string_view file, std::string_view name, std::span<Local> arguments) {
  const Local function = TRY(script_export(file, name));
  if (!function->IsFunction()) return fail(JsError::Type, concat(file, " exports no function ", name));
  return checked(function.As<v8::Function>()->Call(current_context(), v8::Undefined(isolate()),
                                                   static_cast<int>(arguments.size()), arguments.data()));
}

bool is_script_object(std::string_view file, std::string_view interface, Local value) {
  v8::Local<v8::Context> context;
  if (!value->IsObject() || !value.As<v8::Object>()->GetCreationContext(isolate()).ToLocal(&context))
    return false;
  Realm* realm = Realm::of(context);
  if (!realm || realm->slot(&find_script(file)).empty()) return false;
  const v8::Context::Scope scope(context);
  const Result<Local> answer = call_script_export(file, concat("is", interface), value);
  return answer && (*answer)->IsTrue();
}

}  // namespace skiff::js
