#pragma once

#include <vector>

#include "engine/js/to_js.h"
#include "engine/web/html/scripting/script_fetch_options.h"
#include "url/url.h"

namespace skiff::web {

class GlobalScope;

// What identifies a module within a global.
struct ModuleKey {
  url::Url url;
  // The import attribute: "" for JavaScript, "json" or "css".
  std::string type;

  std::string text() const { return type + ' ' + url.href(); }
};

// `attributes` holds a name and a value every `stride` items.
Result<ModuleKey> resolve_module(GlobalScope& global, v8::Local<v8::String> specifier,
                                 const url::Url& base_url, v8::Local<v8::FixedArray> attributes, int stride);

// https://html.spec.whatwg.org/#module-script
class ModuleScript final : public js::Cell {
 public:
  // A script that does not parse is still made, and throws when it runs.
  static ModuleScript* compile(GlobalScope& global, std::string_view source, const url::Url& base_url,
                               std::string_view type, ScriptFetchOptions options, int line_offset = 0);
  static ModuleScript* of(GlobalScope& global, v8::Local<v8::Module> module);
  ModuleScript(GlobalScope& global, url::Url base_url);

  const url::Url& base_url() const { return base_url_; }
  const ScriptFetchOptions& fetch_options() const { return fetch_options_; }
  v8::Local<v8::Module> record() const { return record_.Get(js::isolate()); }
  const std::vector<ModuleKey>& imports() const { return imports_; }
  const js::Value& parse_error() const { return parse_error_; }

  // Once every import is in the module map. `faulty` is a module of the graph that did not parse, if any.
  void link(const ModuleScript* faulty);
  // A promise for its evaluation. https://html.spec.whatwg.org/#run-a-module-script
  js::Local evaluate();
  void run_and_report();

  void Trace(js::Visitor* visitor) const override;

 private:
  Result<v8::Local<v8::Module>> compile_javascript(std::string_view source, int line_offset);
  Result<v8::Local<v8::Module>> compile_data(std::string_view source, std::string_view type);
  static v8::MaybeLocal<v8::Value> evaluate_data(v8::Local<v8::Context> context,
                                                 v8::Local<v8::Module> module);
  static v8::MaybeLocal<v8::Module> find_import(v8::Local<v8::Context> context,
                                                v8::Local<v8::String> specifier,
                                                v8::Local<v8::FixedArray> attributes,
                                                v8::Local<v8::Module> referrer);

  js::Member<GlobalScope> global_;
  url::Url base_url_;
  ScriptFetchOptions fetch_options_;
  v8::TracedReference<v8::Module> record_;
  std::vector<ModuleKey> imports_;
  js::Value default_export_;
  js::Value parse_error_;
  js::Value error_to_rethrow_;
};

}  // namespace skiff::web
