#include "engine/devtools/client_code.h"

#include "base/strings.h"
#include "engine/js/realm.h"
#include "engine/web/html/scripting/compiled_script.h"

namespace skiff::devtools {
namespace {

std::string offered;

// Code begins with this, since V8 would take it for any source of the same length.
std::string label_of(std::string_view source) { return concat(std::hash<std::string_view>()(source), ';'); }

}  // namespace

std::string as_expression(std::string_view function_declaration) {
  return concat('(', function_declaration, "\n)");
}

std::string make_client_code(std::string_view source) {
  const v8::TryCatch ignored(js::isolate());
  v8::ScriptCompiler::Source input(js::to_js_string(source), v8::ScriptOrigin(js::Local()));
  v8::Local<v8::UnboundScript> script;
  if (!v8::ScriptCompiler::CompileUnboundScript(js::isolate(), &input, v8::ScriptCompiler::kEagerCompile)
           .ToLocal(&script))
    return {};
  const std::unique_ptr<v8::ScriptCompiler::CachedData> code(v8::ScriptCompiler::CreateCodeCache(script));
  if (!code) return {};
  return concat(label_of(source), std::string_view(reinterpret_cast<const char*>(code->data), code->length));
}

void offer_client_code(std::string code) { offered = std::move(code); }

Result<v8::Local<v8::Script>> compile_client_script(std::string_view source) {
  std::string code;
  if (const std::string label = offered.empty() ? "" : label_of(source);
      !label.empty() && offered.starts_with(label))
    code = std::exchange(offered, {}).erase(0, label.size());
  return web::compile_script(source, v8::ScriptOrigin(js::Local()), code);
}

}  // namespace skiff::devtools
