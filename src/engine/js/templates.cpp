#include "engine/js/templates.h"

#include "base/strings.h"
#include "engine/js/cross_origin.h"
#include "engine/js/property_hooks.h"

namespace skiff::js {
namespace {

using Kind = MemberSpec::Kind;

struct Templates {
  GlobalKind kind;
  std::unordered_map<const void*, v8::Global<v8::FunctionTemplate>> by_key;
};
thread_local Templates* templates = nullptr;

template <class Build>
v8::Local<v8::FunctionTemplate> cached_template(const void* key, Build build) {
  if (const auto found = templates->by_key.find(key); found != templates->by_key.end())
    return found->second.Get(isolate());
  const v8::Local<v8::FunctionTemplate> built = build();
  templates->by_key[key].Reset(isolate(), built);
  return built;
}

constexpr v8::PropertyAttribute operator|(v8::PropertyAttribute a, v8::PropertyAttribute b) {
  return static_cast<v8::PropertyAttribute>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

const MemberSpec* find_member(const InterfaceSpec& interface, std::string_view name) {
  for (const MemberSpec& member : interface.members)
    if (member.kind == Kind::Operation && member.name == name) return &member;
  return nullptr;
}

void throw_illegal_constructor(const CallInfo&) { throw_error({JsError::Type, "Illegal constructor"}); }

void install_member(const MemberSpec& member, v8::Local<v8::Template> target) {
  const v8::Local<v8::String> name = to_js_name(member.name);
  const bool is_unforgeable = (member.flags & MemberSpec::Unforgeable) != 0;
  const auto function = [&member](v8::FunctionCallback callback) {
    if (!callback) return v8::Local<v8::FunctionTemplate>();
    const v8::Local<v8::FunctionTemplate> made = member_template(member, callback);
    // V8's check of the receiver is slow, so checked_receiver() does it, except for a member that other
    // origins may only read or only write: it cannot tell the getter from the setter.
    const bool is_getter = callback == member.call;
    const unsigned cross_origin = member.flags & (MemberSpec::CrossOriginGet | MemberSpec::CrossOriginSet);
    made->SetAcceptAnyReceiver(cross_origin !=
                               (is_getter ? MemberSpec::CrossOriginSet : MemberSpec::CrossOriginGet));
    return made;
  };
  if (member.kind == Kind::Attribute)
    target->SetAccessorProperty(name, function(member.call), function(member.setter),
                                is_unforgeable ? v8::DontDelete : v8::None);
  else if (member.kind == Kind::Operation)
    target->Set(name, function(member.call), is_unforgeable ? v8::DontDelete | v8::ReadOnly : v8::None);
  else if (member.kind == Kind::Constant)
    target->Set(name, to_js(member.number), v8::DontDelete | v8::ReadOnly);
}

void install_members(const InterfaceSpec& interface, v8::Local<v8::FunctionTemplate> built) {
  for (const MemberSpec& member : interface.members) {
    if (!is_exposed(member.exposure)) continue;
    if (member.kind == Kind::Constructor && member.name == std::string_view(interface.name)) {
      built->SetCallHandler(member.call, to_callback_data(&member));
      built->SetLength(static_cast<int>(member.number));
    } else if (member.kind == Kind::Constant) {
      install_member(member, built);
      install_member(member, built->PrototypeTemplate());
    } else if (member.flags & MemberSpec::Static) {
      install_member(member, built);
    } else if (!(member.flags & MemberSpec::Unforgeable)) {
      install_member(member, interface.has(InterfaceSpec::Global) ? built->InstanceTemplate()
                                                                  : built->PrototypeTemplate());
    }
  }
  for (const InterfaceSpec* link = &interface; link; link = link->parent)
    for (const MemberSpec& member : link->members)
      if (member.flags & MemberSpec::Unforgeable) install_member(member, built->InstanceTemplate());
}

void install_array_iteration(const InterfaceSpec& interface, v8::Local<v8::ObjectTemplate> prototype) {
  if (interface.hooks && interface.hooks->item && !interface.has(InterfaceSpec::Global))
    prototype->SetIntrinsicDataProperty(v8::Symbol::GetIterator(isolate()), v8::kArrayProto_values,
                                        v8::DontEnum);
  if (!interface.has(InterfaceSpec::ValueIterable)) return;
  prototype->SetIntrinsicDataProperty(to_js_name("entries"), v8::kArrayProto_entries);
  prototype->SetIntrinsicDataProperty(to_js_name("keys"), v8::kArrayProto_keys);
  prototype->SetIntrinsicDataProperty(to_js_name("values"), v8::kArrayProto_values);
  prototype->SetIntrinsicDataProperty(to_js_name("forEach"), v8::kArrayProto_forEach);
}

v8::Local<v8::FunctionTemplate> named_template(std::string_view name) {
  const v8::Local<v8::FunctionTemplate> built =
      v8::FunctionTemplate::New(isolate(), throw_illegal_constructor);
  built->SetClassName(to_js_name(name));
  built->ReadOnlyPrototype();
  built->PrototypeTemplate()->Set(v8::Symbol::GetToStringTag(isolate()), to_js_name(name),
                                  v8::ReadOnly | v8::DontEnum);
  return built;
}

// A template whose `prototype` is one of the context's own, such as Error.prototype.
v8::Local<v8::FunctionTemplate> intrinsic_parent(v8::Intrinsic prototype) {
  const v8::Local<v8::FunctionTemplate> parent = v8::FunctionTemplate::New(isolate());
  parent->RemovePrototype();
  parent->SetIntrinsicDataProperty(to_js_name("prototype"), prototype);
  return parent;
}

v8::Local<v8::FunctionTemplate> parent_template(const InterfaceSpec& interface) {
  if (interface.has(InterfaceSpec::ErrorPrototype)) return intrinsic_parent(v8::kErrorPrototype);
  if (interface.has(InterfaceSpec::IteratorPrototype)) return intrinsic_parent(v8::kIteratorPrototype);
  if (!interface.parent) return {};
  if (!interface.has(InterfaceSpec::Global) || !interface.hooks) return interface_template(*interface.parent);

  // https://webidl.spec.whatwg.org/#named-properties-object
  const v8::Local<v8::FunctionTemplate> properties = named_template(concat(interface.name, "Properties"));
  properties->Inherit(interface_template(*interface.parent));
  install_global_named_properties(interface, properties->PrototypeTemplate());
  return properties;
}

v8::Local<v8::FunctionTemplate> build_template(const InterfaceSpec& interface) {
  const v8::Local<v8::FunctionTemplate> built = named_template(interface.name);
  if (const auto parent = parent_template(interface); !parent.IsEmpty()) built->Inherit(parent);
  install_members(interface, built);
  install_array_iteration(interface, built->PrototypeTemplate());
  install_property_hooks(interface, built->InstanceTemplate());
  // The one interface that passes for undefined and can be called.
  // https://html.spec.whatwg.org/#htmlallcollection
  if (interface.name == std::string_view("HTMLAllCollection")) {
    const MemberSpec* item = find_member(interface, "item");
    built->InstanceTemplate()->MarkAsUndetectable();
    built->InstanceTemplate()->SetCallAsFunctionHandler(item->call, to_callback_data(item));
  }
  if (interface.has(InterfaceSpec::ChecksAccess)) install_access_check(interface, built->InstanceTemplate());
  if (interface.has(InterfaceSpec::Global) || interface.has(InterfaceSpec::ChecksAccess))
    built->InstanceTemplate()->SetImmutableProto();
  return built;
}

void define_unscopables(const InterfaceSpec& interface, v8::Local<v8::Object> prototype,
                        v8::Local<v8::Context> context) {
  v8::Local<v8::Object> names;
  for (const MemberSpec& member : interface.members) {
    if (!(member.flags & MemberSpec::Unscopable)) continue;
    if (names.IsEmpty()) names = v8::Object::New(isolate(), v8::Null(isolate()), nullptr, nullptr, 0);
    names->CreateDataProperty(context, to_js_name(member.name), to_js(true)).IsJust();
  }
  if (names.IsEmpty()) return;
  prototype
      ->DefineOwnProperty(context, v8::Symbol::GetUnscopables(isolate()), names, v8::ReadOnly | v8::DontEnum)
      .IsJust();
}

// What templates cannot express.
void finish_interface(const InterfaceSpec& interface, v8::Local<v8::Function> function,
                      v8::Local<v8::Context> context) {
  const v8::Local<v8::Object> prototype = prototype_of(function, context);
  if (interface.parent)
    function->SetPrototypeV2(context, build_interface_object(*interface.parent, context)).IsJust();
  if (interface.has(InterfaceSpec::NoInterfaceObject) || interface.has(InterfaceSpec::Namespace))
    prototype->Delete(context, to_js_name("constructor")).IsJust();
  define_unscopables(interface, prototype, context);
  // A set-like interface has `values` without being iterable in pairs.
  const char* iterate = interface.entry_at ? "entries" : "values";
  if (Local method;
      find_member(interface, iterate) && prototype->Get(context, to_js_name(iterate)).ToLocal(&method))
    prototype->DefineOwnProperty(context, v8::Symbol::GetIterator(isolate()), method, v8::DontEnum).IsJust();
}

}  // namespace

v8::Local<v8::Value> to_callback_data(const void* row) {
  return v8::External::New(isolate(), const_cast<void*>(row), v8::kExternalPointerTypeTagDefault);
}

void start_templates(GlobalKind kind) { templates = new Templates{kind, {}}; }
void forget_templates() { delete std::exchange(templates, nullptr); }
bool is_exposed(uint8_t exposure) { return (exposure & templates->kind) != 0; }

v8::Local<v8::FunctionTemplate> interface_template(const InterfaceSpec& interface) {
  return cached_template(&interface, [&interface] { return build_template(interface); });
}

void adopt_template(const InterfaceSpec& interface, v8::Local<v8::FunctionTemplate> from_snapshot) {
  templates->by_key[&interface].Reset(isolate(), from_snapshot);
}

v8::Local<v8::FunctionTemplate> member_template(const MemberSpec& member, v8::FunctionCallback callback) {
  const bool is_setter = callback == member.setter;
  const auto behavior =
      member.kind == Kind::Constructor ? v8::ConstructorBehavior::kAllow : v8::ConstructorBehavior::kThrow;
  const v8::Local<v8::FunctionTemplate> made =
      v8::FunctionTemplate::New(isolate(), callback, to_callback_data(&member), {},
                                is_setter ? 1 : static_cast<int>(member.number), behavior);
  const char* prefix = is_setter ? "set " : "get ";
  made->SetClassName(to_js_name(concat(member.kind == Kind::Attribute ? prefix : "", member.name)));
  return made;
}

v8::Local<v8::FunctionTemplate> cached_member_template(const MemberSpec& member,
                                                       v8::FunctionCallback callback) {
  return cached_template(callback == member.call ? &member.call : &member.setter,
                         [&] { return member_template(member, callback); });
}

v8::Local<v8::Function> build_interface_object(const InterfaceSpec& interface,
                                               v8::Local<v8::Context> context) {
  const v8::Context::Scope scope(context);
  v8::Local<v8::Function> function;
  if (!interface_template(interface)->GetFunction(context).ToLocal(&function)) return {};
  const v8::Local<v8::Private> finished = v8::Private::ForApi(isolate(), to_js_name("skiff#finished"));
  if (!function->HasPrivate(context, finished).FromMaybe(true)) {
    function->SetPrivate(context, finished, to_js(true)).IsJust();
    finish_interface(interface, function, context);
  }
  return function;
}

v8::Local<v8::Object> prototype_of(v8::Local<v8::Function> interface_object, v8::Local<v8::Context> context) {
  Local prototype;
  if (interface_object.IsEmpty() ||
      !interface_object->Get(context, to_js_name("prototype")).ToLocal(&prototype))
    return v8::Object::New(isolate());  // Script is being terminated, and will not see it.
  return prototype.As<v8::Object>();
}

void list_template_callbacks(ExternalReferences& references) { references.add(throw_illegal_constructor); }

}  // namespace skiff::js
