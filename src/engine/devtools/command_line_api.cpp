#include "engine/devtools/command_line_api.h"

#include "engine/js/realm.h"

namespace skiff::devtools {
namespace {

constexpr std::string_view helpers_source = R"js(({
  $: (selector, root = document) => root.querySelector(selector),
  $$: (selector, root = document) => [...root.querySelectorAll(selector)],
  $x(path, root = document) {
    const found = document.evaluate(path, root);
    if (found.resultType <= XPathResult.BOOLEAN_TYPE) return found[["numberValue", "stringValue", "booleanValue"][found.resultType - 1]];
    const nodes = [];
    for (let node; (node = found.iterateNext()); ) nodes.push(node);
    return nodes;
  },
  keys: (object) => Object.keys(object),
  values: (object) => Object.values(object),
}))js";

}  // namespace

CommandLineApi::CommandLineApi() {
  const v8::Local<v8::Context> context = js::current_context();
  v8::Local<v8::Script> script;
  js::Local helpers;
  v8::Local<v8::Array> names;
  if (!v8::Script::Compile(context, js::to_js_string(helpers_source)).ToLocal(&script) ||
      !script->Run(context).ToLocal(&helpers) ||
      !helpers.As<v8::Object>()->GetOwnPropertyNames(context).ToLocal(&names))
    return;
  for (uint32_t i = 0; i < names->Length(); ++i) {
    js::Local name;
    js::Local helper;
    if (names->Get(context, i).ToLocal(&name) &&
        helpers.As<v8::Object>()->Get(context, name).ToLocal(&helper) &&
        !context->Global()->Has(context, name).FromMaybe(true) &&
        context->Global()
            ->DefineOwnProperty(context, name.As<v8::Name>(), helper, v8::DontEnum)
            .FromMaybe(false))
      lent_.emplace_back(name, helper);
  }
}

CommandLineApi::~CommandLineApi() {
  const v8::TryCatch ignored(js::isolate());
  const v8::Local<v8::Context> context = js::current_context();
  for (const auto& [name, helper] : lent_)
    if (js::Local now; context->Global()->Get(context, name).ToLocal(&now) && now == helper)
      context->Global()->Delete(context, name).IsJust();
}

}  // namespace skiff::devtools
