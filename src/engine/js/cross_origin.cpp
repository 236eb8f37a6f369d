#include "engine/js/cross_origin.h"

#include "engine/js/embedder.h"
#include "engine/js/from_js.h"
#include "engine/js/templates.h"

namespace skiff::js {
namespace {

using v8::Intercepted;
template <class T>
using Info = v8::PropertyCallbackInfo<T>;
using Name = v8::Local<v8::Name>;

bool check_access(v8::Local<v8::Context> accessing_context, v8::Local<v8::Object> accessed, Local) {
  Realm* accessor = Realm::of(accessing_context);
  // A context without a realm is still being built, by us.
  if (!accessor) return true;
  Wrappable* target = unwrap(accessed);
  return target && embedder().may_access(*accessor, *target);
}

template <class T>
const MemberSpec* find_member(const Info<T>& info, Name name, unsigned flags) {
  if (!name->IsString()) return nullptr;
  const std::string text = to_text(name.As<v8::String>());
  for (const MemberSpec& member : from_callback_data<InterfaceSpec>(info.Data()).members)
    if ((member.flags & flags) != 0 && member.name == text) return &member;
  return nullptr;
}

// The function is made in the caller's realm, so that it leaks nothing of the other one.
v8::MaybeLocal<v8::Function> function_for(const MemberSpec& member, v8::FunctionCallback callback) {
  return cached_member_template(member, callback)->GetFunction(current_context());
}

bool reads_as_undefined(Name name) {
  return name == to_js_name("then") || name == v8::Symbol::GetToStringTag(isolate()) ||
         name == v8::Symbol::GetHasInstance(isolate()) ||
         name == v8::Symbol::GetIsConcatSpreadable(isolate());
}

Intercepted deny() {
  throw_access_error();
  return Intercepted::kYes;
}

Intercepted answer(const Info<v8::Value>& info, v8::MaybeLocal<v8::Value> maybe) {
  if (Local value; maybe.ToLocal(&value)) info.GetReturnValue().Set(value);
  return Intercepted::kYes;
}

template <class T>
Local child_frame(const Info<T>& info, Name name) {
  Wrappable* target = unwrap(info.HolderV2());
  if (!target || !name->IsString()) return {};
  return embedder().cross_origin_named_item(*target, to_text(name.As<v8::String>()));
}

Intercepted get_name(Name name, const Info<v8::Value>& info) {
  if (const MemberSpec* member = find_member(info, name, MemberSpec::CrossOriginGet)) {
    v8::Local<v8::Function> function;
    if (!function_for(*member, member->call).ToLocal(&function)) return Intercepted::kYes;
    if (member->kind == MemberSpec::Kind::Operation) return answer(info, function);
    return answer(info, function->Call(current_context(), info.HolderV2(), 0, nullptr));
  }
  if (const Local child = child_frame(info, name); !child.IsEmpty()) return answer(info, child);
  return reads_as_undefined(name) ? answer(info, v8::Undefined(isolate())) : deny();
}

Intercepted set_name(Name name, Local value, const Info<void>& info) {
  const MemberSpec* member = find_member(info, name, MemberSpec::CrossOriginSet);
  if (!member) return deny();
  if (v8::Local<v8::Function> setter; function_for(*member, member->setter).ToLocal(&setter))
    std::ignore = setter->Call(current_context(), info.HolderV2(), 1, &value);
  return Intercepted::kYes;
}

Intercepted query_name(Name name, const Info<v8::Integer>& info) {
  if (!find_member(info, name, MemberSpec::CrossOriginGet | MemberSpec::CrossOriginSet) &&
      child_frame(info, name).IsEmpty() && !reads_as_undefined(name))
    return deny();
  info.GetReturnValue().Set(v8::DontEnum);
  return Intercepted::kYes;
}

void list_names(const Info<v8::Array>& info) {
  std::vector<std::string_view> names;
  for (const MemberSpec& member : from_callback_data<InterfaceSpec>(info.Data()).members)
    if (member.flags & (MemberSpec::CrossOriginGet | MemberSpec::CrossOriginSet))
      names.emplace_back(member.name);
  info.GetReturnValue().Set(to_js_array(names));
}

Intercepted get_index(uint32_t index, const Info<v8::Value>& info) {
  const PropertyHooks* hooks = from_callback_data<InterfaceSpec>(info.Data()).hooks;
  Wrappable* target = unwrap(info.HolderV2());
  if (!hooks || !target || index >= hooks->length(*target)) return deny();
  return answer(info, hooks->item(*target, index));
}

}  // namespace

void throw_access_error(v8::Local<v8::Object>, v8::AccessType, Local) {
  throw_error({DomError::Security, "Blocked a frame from accessing a cross-origin frame."});
}

void install_access_check(const InterfaceSpec& interface, v8::Local<v8::ObjectTemplate> instance) {
  const Local data = to_callback_data(&interface);
  instance->SetAccessCheckCallbackAndHandler(
      check_access,
      v8::NamedPropertyHandlerConfiguration(get_name, set_name, query_name, nullptr, list_names, data),
      v8::IndexedPropertyHandlerConfiguration(get_index, nullptr, nullptr, nullptr, nullptr, data));
}

void list_cross_origin_callbacks(ExternalReferences& references) {
  references.add(check_access, get_name, set_name, query_name, list_names, get_index);
}

}  // namespace skiff::js
