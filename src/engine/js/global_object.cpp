#include "engine/js/global_object.h"

#include <sys/random.h>

#include <bit>

#include "base/strings.h"
#include "engine/js/embedder.h"
#include "engine/js/from_js.h"
#include "engine/js/script_library.h"
#include "engine/js/templates.h"

namespace skiff::js {
namespace {

using LazyInfo = v8::PropertyCallbackInfo<v8::Value>;

// The holder's context, not the caller's: `iframe.contentWindow.Node` belongs to the frame.
v8::Local<v8::Context> holder_context(const LazyInfo& info) {
  return info.HolderV2()->GetCreationContext(isolate()).FromMaybe(current_context());
}

const MemberSpec* find_factory_function(const InterfaceSpec& interface, std::string_view name) {
  for (const MemberSpec& member : interface.members)
    if (member.kind == MemberSpec::Kind::Constructor && member.name == name && name != interface.name)
      return &member;
  return nullptr;
}

void get_interface(v8::Local<v8::Name> name, const LazyInfo& info) {
  const auto& interface = from_callback_data<InterfaceSpec>(info.Data());
  const v8::Local<v8::Context> context = holder_context(info);
  v8::Local<v8::Function> function = build_interface_object(interface, context);
  if (function.IsEmpty()) return;
  const v8::Local<v8::Object> prototype = prototype_of(function, context);
  if (interface.has(InterfaceSpec::Namespace)) return info.GetReturnValue().Set(prototype);

  if (const MemberSpec* factory = find_factory_function(interface, to_text(name.As<v8::String>()))) {
    if (!cached_member_template(*factory, factory->call)->GetFunction(context).ToLocal(&function)) return;
    const auto fixed = static_cast<v8::PropertyAttribute>(v8::ReadOnly | v8::DontEnum | v8::DontDelete);
    function->DefineOwnProperty(context, to_js_name("prototype"), prototype, fixed).IsJust();
  }
  info.GetReturnValue().Set(function);
}

void get_script_global(v8::Local<v8::Name> name, const LazyInfo& info) {
  const v8::Context::Scope scope(holder_context(info));
  const auto& script = from_callback_data<ScriptSpec>(info.Data());
  if (const Result<Local> value = script_export(script.file, to_text(name.As<v8::String>())))
    info.GetReturnValue().Set(*value);
}

// V8's own generator would give every fork of the zygote the same sequence. This is xoroshiro128+.
void math_random(const CallInfo& info) {
  thread_local std::array<uint64_t, 2> state{};
  while (state[0] == 0 && state[1] == 0)
    if (getrandom(state.data(), sizeof state, 0) < 0 && errno != EINTR) std::abort();
  const uint64_t bits = state[0] + state[1];
  const uint64_t mixed = state[0] ^ state[1];
  state = {std::rotl(state[0], 24) ^ mixed ^ (mixed << 16U), std::rotl(mixed, 37)};
  info.GetReturnValue().Set(static_cast<double>(bits >> 11U) * 0x1p-53);
}

void replace_math_random(v8::Local<v8::Context> context) {
  const v8::Local<v8::Function> random =
      v8::Function::New(context, math_random, {}, 0, v8::ConstructorBehavior::kThrow).ToLocalChecked();
  random->SetName(to_js_name("random"));
  const Local math = context->Global()->Get(context, to_js_name("Math")).ToLocalChecked();
  math.As<v8::Object>()->Set(context, to_js_name("random"), random).Check();
}

void define_lazy(std::string_view name, v8::AccessorNameGetterCallback getter, const void* row) {
  const v8::Local<v8::Context> context = current_context();
  // V8 brings a `console` of its own, which prints nothing.
  context->Global()->Delete(context, to_js_name(name)).Check();
  context->Global()
      ->SetLazyDataProperty(context, to_js_name(name), getter, to_callback_data(row), v8::DontEnum)
      .Check();
}

void define_interface(const InterfaceSpec& interface) {
  if (!is_exposed(interface.exposure) || interface.has(InterfaceSpec::NoInterfaceObject)) return;
  define_lazy(interface.name, get_interface, &interface);
  if (!is_exposed(InWindow)) return;
  for (const std::string_view alias : split_on_whitespace(interface.aliases))
    define_lazy(alias, get_interface, &interface);
  for (const MemberSpec& member : interface.members)
    if (find_factory_function(interface, member.name) == &member)
      define_lazy(member.name, get_interface, &interface);
}

}  // namespace

v8::Local<v8::Context> build_context(const InterfaceSpec& global, v8::Local<v8::Object> reused_proxy) {
  const v8::Local<v8::Context> context =
      v8::Context::New(isolate(), nullptr, interface_template(global)->InstanceTemplate(), reused_proxy);
  const v8::Context::Scope scope(context);
  const v8::Local<v8::Object> prototype = prototype_of(build_interface_object(global, context), context);
  if (global.hooks)
    prototype->GetPrototypeV2().As<v8::Object>()->Delete(context, to_js_name("constructor")).Check();
  for (const InterfaceSpec* interface : embedder().interfaces()) define_interface(*interface);
  for (const ScriptSpec* script : embedder().scripts())
    for (const std::string_view name : split_on_whitespace(script->globals))
      define_lazy(name, get_script_global, script);
  replace_math_random(context);
  // Only cross-origin isolated pages have it.
  context->Global()->Delete(context, to_js_name("SharedArrayBuffer")).Check();
  return context;
}

void list_global_callbacks(ExternalReferences& references) {
  references.add(get_interface, get_script_global, math_random);
}

}  // namespace skiff::js
