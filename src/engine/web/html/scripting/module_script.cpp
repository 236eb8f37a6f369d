#include "engine/web/html/scripting/module_script.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/js/script_scope.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/scripting/compiled_script.h"
#include "engine/web/html/scripting/module_map.h"

namespace skiff::web {
namespace {

// V8 follows each static import attribute with its place in the source.
constexpr int static_attribute_stride = 3;

struct ModulesByHash final : js::Cell {
  std::unordered_multimap<int, js::Member<ModuleScript>> scripts;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, scripts); }
};

}  // namespace

Result<ModuleKey> resolve_module(GlobalScope& global, v8::Local<v8::String> specifier,
                                 const url::Url& base_url, v8::Local<v8::FixedArray> attributes, int stride) {
  std::string type;
  for (int i = 0; i + 1 < attributes->Length(); i += stride) {
    const std::string name = js::to_text(attributes->Get(i).As<v8::String>());
    type = js::to_text(attributes->Get(i + 1).As<v8::String>());
    if (name != "type") return fail(JsError::Syntax, concat("Invalid import attribute \"", name, "\"."));
    if (type != "json" && (type != "css" || !global.associated_document()))
      return fail(JsError::Type, concat('"', type, "\" is not a supported module type."));
  }
  return ModuleKey{TRY(ModuleMap::of(global).import_map.resolve(js::to_text(specifier), base_url)), type};
}

ModuleScript::ModuleScript(GlobalScope& global, url::Url base_url)
    : global_(&global), base_url_(std::move(base_url)) {}

ModuleScript* ModuleScript::compile(GlobalScope& global, std::string_view source, const url::Url& base_url,
                                    std::string_view type, ScriptFetchOptions options, int line_offset) {
  auto* script = js::make<ModuleScript>(global, base_url);
  script->fetch_options_ = std::move(options);
  const js::RealmScope realm(global.main_realm());
  const v8::TryCatch caught(js::isolate());
  const Result<v8::Local<v8::Module>> record =
      type.empty() ? script->compile_javascript(source, line_offset) : script->compile_data(source, type);
  if (!record) {
    script->imports_.clear();
    script->parse_error_.set(caught.HasCaught() ? caught.Exception() : js::to_exception(record.error()));
    return script;
  }
  script->record_.Reset(js::isolate(), *record);
  global.supplement<ModulesByHash>().scripts.emplace((*record)->GetIdentityHash(), script);
  return script;
}

ModuleScript* ModuleScript::of(GlobalScope& global, v8::Local<v8::Module> module) {
  const auto [first, last] =
      global.supplement<ModulesByHash>().scripts.equal_range(module->GetIdentityHash());
  return std::find_if(first, last, [module](const auto& entry) { return entry.second->record() == module; })
      ->second;
}

Result<v8::Local<v8::Module>> ModuleScript::compile_javascript(std::string_view source, int line_offset) {
  const v8::ScriptOrigin origin = script_origin(*global_,
                                                {.name = base_url_.href(),
                                                 .base_url = base_url_,
                                                 .line_offset = line_offset,
                                                 .fetch_options = fetch_options_},
                                                /*is_module=*/true);
  const v8::Local<v8::Module> module = TRY(compile_module(source, origin));
  const v8::Local<v8::FixedArray> requests = module->GetModuleRequests();
  for (int i = 0; i < requests->Length(); ++i) {
    const auto request = requests->Get(i).As<v8::ModuleRequest>();
    if (request->GetPhase() == v8::ModuleImportPhase::kSource)
      return fail(JsError::Syntax, "Source imports are not supported.");
    imports_.push_back(TRY(resolve_module(*global_, request->GetSpecifier(), base_url_,
                                          request->GetImportAttributes(), static_attribute_stride)));
  }
  return module;
}

Result<v8::Local<v8::Module>> ModuleScript::compile_data(std::string_view source, std::string_view type) {
  if (type == "css") {
    CSSStyleSheet* sheet =
        CSSStyleSheet::from_text({.document = global_->associated_document(), .location = base_url_}, {}, "");
    TRY(sheet->replace_sync(std::string(source)));
    default_export_.set(js::to_js(sheet));
  } else {
    default_export_.set(TRY(js::checked(v8::JSON::Parse(js::current_context(), js::to_js_string(source)))));
  }
  const std::array exports{js::to_js_name("default")};
  return v8::Module::CreateSyntheticModule(js::isolate(), js::to_js_string(base_url_.href()),
                                           {exports.data(), exports.size()}, evaluate_data);
}

v8::MaybeLocal<v8::Value> ModuleScript::evaluate_data(v8::Local<v8::Context>, v8::Local<v8::Module> module) {
  const js::Local value = of(GlobalScope::current(), module)->default_export_.get();
  if (module->SetSyntheticModuleExport(js::isolate(), js::to_js_name("default"), value).IsNothing())
    return {};
  return js::to_js(js::resolved_promise());
}

v8::MaybeLocal<v8::Module> ModuleScript::find_import(v8::Local<v8::Context>, v8::Local<v8::String> specifier,
                                                     v8::Local<v8::FixedArray>,
                                                     v8::Local<v8::Module> referrer) {
  // By position rather than by resolving again, because a later import map may have changed the answer.
  GlobalScope& global = GlobalScope::current();
  const v8::Local<v8::FixedArray> requests = referrer->GetModuleRequests();
  for (int i = 0; i < requests->Length(); ++i) {
    if (!requests->Get(i).As<v8::ModuleRequest>()->GetSpecifier()->StringEquals(specifier)) continue;
    if (const ModuleScript* found = ModuleMap::of(global).find(of(global, referrer)->imports_.at(i)))
      return found->record();
  }
  js::throw_error({JsError::Type, concat("The module \"", js::to_text(specifier), "\" was not loaded.")});
  return {};
}

void ModuleScript::link(const ModuleScript* faulty) {
  const js::RealmScope realm(global_->main_realm());
  if (faulty) return error_to_rethrow_.set(faulty->parse_error_.get());
  if (record()->GetStatus() != v8::Module::kUninstantiated) return;
  const v8::TryCatch caught(js::isolate());
  if (record()->InstantiateModule(js::current_context(), find_import).IsNothing())
    error_to_rethrow_.set(js::to_js(caught.Exception()));
}

js::Local ModuleScript::evaluate() {
  if (!error_to_rethrow_.empty()) {
    auto* failure = js::make<js::Promise>();
    failure->reject_value(error_to_rethrow_.get());
    return js::to_js(failure);
  }
  return js::to_js(record()->Evaluate(js::current_context()).FromMaybe(js::Local()));
}

void ModuleScript::run_and_report() {
  if (!global_->is_active()) return;
  const js::RealmScope realm(global_->main_realm());
  const js::ScriptScope running;
  js::when_settled(evaluate(), [](bool fulfilled, js::Local reason) {
    if (!fulfilled) js::report_exception(reason);
  });
}

void ModuleScript::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, record_, default_export_, parse_error_, error_to_rethrow_);
}

}  // namespace skiff::web
