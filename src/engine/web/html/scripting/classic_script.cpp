#include "engine/web/html/scripting/classic_script.h"

#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

v8::ScriptOrigin script_origin(GlobalScope& global, const ScriptSource& script, bool is_module) {
  v8::Local<v8::PrimitiveArray> options;
  if (script.base_url) {
    options = v8::PrimitiveArray::New(js::isolate(), 1);
    options->Set(js::isolate(), 0, js::to_js_name(script.base_url->href()));
  }
  return {js::to_js_string(script.name.empty() ? global.url().href() : script.name),
          script.line_offset,
          /*resource_column_offset=*/0,
          /*resource_is_shared_cross_origin=*/!script.has_muted_errors,
          /*script_id=*/-1,
          /*source_map_url=*/{},
          /*resource_is_opaque=*/script.has_muted_errors,
          /*is_wasm=*/false,
          is_module,
          options};
}

url::Url base_url_from(GlobalScope& global, v8::Local<v8::Data> host_defined_options) {
  if (host_defined_options.IsEmpty() || host_defined_options.As<v8::PrimitiveArray>()->Length() == 0)
    return global.base_url();
  const js::Local href = host_defined_options.As<v8::PrimitiveArray>()->Get(js::isolate(), 0);
  return url::Url::parse(js::to_text(href.As<v8::String>())).value_or(global.base_url());
}

Result<js::Local> evaluate_classic_script(GlobalScope& global, const ScriptSource& script) {
  const v8::Local<v8::Context> context = js::current_context();
  v8::ScriptOrigin origin = script_origin(global, script, /*is_module=*/false);
  const auto compiled =
      TRY(js::checked(v8::Script::Compile(context, js::to_js_string(script.source), &origin)));
  return js::checked(compiled->Run(context));
}

void run_classic_script(GlobalScope& global, const ScriptSource& script) {
  if (!global.is_active()) return;
  const js::RealmScope realm(global.main_realm());
  const js::ScriptScope running;
  const v8::TryCatch caught(js::isolate());
  if (!evaluate_classic_script(global, script)) js::report_exception(caught);
}

}  // namespace skiff::web
