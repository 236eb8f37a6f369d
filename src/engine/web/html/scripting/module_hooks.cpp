#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/js/script_scope.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/scripting/module_map.h"

namespace skiff::web {
namespace {

constexpr int dynamic_attribute_stride = 2;

void resolve_with_namespace(js::Promise& promise, ModuleScript& script) {
  const js::ScriptScope running;
  const js::Local evaluation = script.evaluate();
  // The global keeps its modules alive.
  const auto read_namespace = js::make_function(
      [&script](const auto&) -> Result<js::Local> { return script.record()->GetModuleNamespace(); },
      &GlobalScope::current());
  if (evaluation->IsPromise() && !read_namespace.IsEmpty())
    promise.resolve(evaluation.As<v8::Promise>()
                        ->Then(js::current_context(), read_namespace)
                        .FromMaybe(v8::Local<v8::Promise>()));
}

// https://html.spec.whatwg.org/#hostloadimportedmodule
v8::MaybeLocal<v8::Promise> import_dynamically(v8::Local<v8::Context>, v8::Local<v8::Data> options, js::Local,
                                               v8::Local<v8::String> specifier,
                                               v8::Local<v8::FixedArray> attributes) {
  GlobalScope& global = GlobalScope::current();
  auto* promise = js::make<js::Promise>();
  const url::Url base_url = base_url_from(global, options);
  Result<ModuleKey> key = resolve_module(global, specifier, base_url, attributes, dynamic_attribute_stride);
  if (js::Realm::current().world() != 0) key = fail(JsError::Type, "Isolated worlds cannot import modules.");
  if (!key) {
    promise->reject(key.error());
    return promise->get();
  }
  ModuleMap::of(global).fetch_graph(
      fetch_options_from(options).request_for(key->url, base_url), key->type,
      [promise = js::Persistent<js::Promise>(promise), url = key->url](ModuleScript* script) {
        if (script) return resolve_with_namespace(*promise, *script);
        promise->reject({JsError::Type, "Failed to fetch dynamically imported module: " + url.href()});
      });
  return promise->get();
}

void fill_import_meta(v8::Local<v8::Context>, v8::Local<v8::Module> module, v8::Local<v8::Object> meta) {
  GlobalScope& global = GlobalScope::current();
  const url::Url& base_url = ModuleScript::of(global, module)->base_url();
  const auto resolve = [&global, &base_url](const auto& call) -> Result<js::Local> {
    return js::to_js(
        TRY(ModuleMap::of(global).import_map.resolve(TRY(js::to_string(call[0])), base_url)).href());
  };
  js::define_property(meta, "url", js::to_js(base_url.href()));
  js::define_property(meta, "resolve", js::to_js(js::make_function(resolve, &global)));
}

}  // namespace

void install_module_hooks(v8::Isolate& isolate) {
  isolate.SetHostImportModuleDynamicallyCallback(import_dynamically);
  isolate.SetHostInitializeImportMetaObjectCallback(fill_import_meta);
}

}  // namespace skiff::web
