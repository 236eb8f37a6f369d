#pragma once

#include <optional>
#include <string>

#include "engine/js/to_js.h"
#include "engine/web/html/scripting/script_fetch_options.h"
#include "url/url.h"

namespace skiff::web {

class GlobalScope;

struct ScriptSource {
  std::string_view source;
  // For stack traces; empty means the global's URL.
  std::string_view name;
  // What import() resolves against; absent means the global's base URL.
  std::optional<url::Url> base_url;
  // From another origin without CORS, so its errors say nothing.
  bool has_muted_errors = false;
  // How many lines of its document come before an inline script.
  int line_offset = 0;
  // How much of its first line does.
  int column_offset = 0;
  ScriptFetchOptions fetch_options;
};

v8::ScriptOrigin script_origin(GlobalScope& global, const ScriptSource& script, bool is_module);
// What script_origin() recorded.
url::Url base_url_from(GlobalScope& global, v8::Local<v8::Data> host_defined_options);
ScriptFetchOptions fetch_options_from(v8::Local<v8::Data> host_defined_options);

// Reports what it throws. https://html.spec.whatwg.org/#run-a-classic-script
void run_classic_script(GlobalScope& global, const ScriptSource& script);
// In the running realm; an exception stays pending.
Result<js::Local> evaluate_classic_script(GlobalScope& global, const ScriptSource& script);

}  // namespace skiff::web
