#include "engine/web/html/scripting/compiled_script.h"

#include "engine/js/from_js.h"
#include "engine/runtime/activity.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/window.h"

namespace skiff::web {
namespace {

int id_of(v8::Local<v8::Script> script) { return script->GetUnboundScript()->GetId(); }
int id_of(v8::Local<v8::Module> module) { return module->ScriptId(); }

template <class Compiled, class Compile>
Result<v8::Local<Compiled>> compile_and_tell(std::string_view source, const v8::ScriptOrigin& origin,
                                             std::string_view code, Compile compile) {
  const runtime::ActivitySpan compiling(runtime::Activity::Compile);
  const v8::Local<v8::String> text = js::to_js_string(source);
  v8::ScriptCompiler::Source input(
      text, origin,
      code.empty() ? nullptr
                   : new v8::ScriptCompiler::CachedData(reinterpret_cast<const uint8_t*>(code.data()),
                                                        static_cast<int>(code.size())));
  v8::TryCatch caught(js::isolate());
  const Result<v8::Local<Compiled>> compiled = js::checked(compile(input));
  const auto* window = js::downcast<Window>(&js::Realm::current().global());
  if (window && window->navigable() && (compiled || !caught.Message().IsEmpty())) {
    const int id = compiled ? id_of(*compiled) : caught.Message()->GetScriptOrigin().ScriptId();
    window->navigable()->did_compile({id, text, origin, /*has_failed=*/!compiled});
  }
  if (caught.HasCaught()) caught.ReThrow();
  return compiled;
}

}  // namespace

Result<v8::Local<v8::Script>> compile_script(std::string_view source, v8::ScriptOrigin origin,
                                             std::string_view code) {
  return compile_and_tell<v8::Script>(source, origin, code, [](v8::ScriptCompiler::Source& input) {
    return v8::ScriptCompiler::Compile(js::current_context(), &input,
                                       input.GetCachedData() ? v8::ScriptCompiler::kConsumeCodeCache
                                                             : v8::ScriptCompiler::kNoCompileOptions);
  });
}

Result<v8::Local<v8::Module>> compile_module(std::string_view source, const v8::ScriptOrigin& origin) {
  return compile_and_tell<v8::Module>(source, origin, {}, [](v8::ScriptCompiler::Source& input) {
    return v8::ScriptCompiler::CompileModule(js::isolate(), &input);
  });
}

}  // namespace skiff::web
