#include "engine/web/html/scripting/classic_script.h"

#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/compiled_script.h"

namespace skiff::web {
namespace {

enum Slot : uint8_t { BaseUrl, Nonce, ReferrerPolicy, Credentials, SlotCount };

std::string recorded(v8::Local<v8::Data> options, Slot slot) {
  if (options.IsEmpty() || options.As<v8::PrimitiveArray>()->Length() != SlotCount) return {};
  return js::to_text(options.As<v8::PrimitiveArray>()->Get(js::isolate(), slot).As<v8::String>());
}

}  // namespace

v8::ScriptOrigin script_origin(GlobalScope& global, const ScriptSource& script, bool is_module) {
  v8::Local<v8::PrimitiveArray> options;
  if (const ScriptFetchOptions& fetching = script.fetch_options;
      script.base_url || fetching != ScriptFetchOptions()) {
    options = v8::PrimitiveArray::New(js::isolate(), SlotCount);
    const auto record = [&](Slot slot, std::string_view text) {
      options->Set(js::isolate(), slot, js::to_js_name(text));
    };
    record(BaseUrl, script.base_url ? script.base_url->href() : std::string_view());
    record(Nonce, fetching.nonce);
    record(ReferrerPolicy, fetching.referrer_policy);
    record(Credentials, credentials_mode_names[std::to_underlying(fetching.credentials)]);
  }
  return {js::to_js_string(script.name.empty() ? global.url().href() : script.name),
          script.line_offset,
          script.column_offset,
          /*resource_is_shared_cross_origin=*/!script.has_muted_errors,
          /*script_id=*/-1,
          /*source_map_url=*/{},
          /*resource_is_opaque=*/script.has_muted_errors,
          /*is_wasm=*/false,
          is_module,
          options};
}

url::Url base_url_from(GlobalScope& global, v8::Local<v8::Data> host_defined_options) {
  return url::Url::parse(recorded(host_defined_options, BaseUrl)).value_or(global.base_url());
}

ScriptFetchOptions fetch_options_from(v8::Local<v8::Data> host_defined_options) {
  const bool includes = recorded(host_defined_options, Credentials) == "include";
  return {recorded(host_defined_options, Nonce), recorded(host_defined_options, ReferrerPolicy),
          includes ? CredentialsMode::Include : CredentialsMode::SameOrigin};
}

Result<js::Local> evaluate_classic_script(GlobalScope& global, const ScriptSource& script) {
  const auto compiled =
      TRY(compile_script(script.source, script_origin(global, script, /*is_module=*/false)));
  return js::checked(compiled->Run(js::current_context()));
}

void run_classic_script(GlobalScope& global, const ScriptSource& script) {
  if (!global.is_active()) return;
  const js::RealmScope realm(global.main_realm());
  const js::ScriptScope running;
  const v8::TryCatch caught(js::isolate());
  if (!evaluate_classic_script(global, script)) js::report_exception(caught);
}

}  // namespace skiff::web
