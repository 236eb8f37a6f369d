#include "engine/js/property_hooks.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/realm.h"

namespace skiff::js {
namespace {

using v8::Intercepted;
template <class T>
using Info = v8::PropertyCallbackInfo<T>;
using Name = v8::Local<v8::Name>;

// The object that an interceptor was called for, with the hooks of its interface.
class Holder {
 public:
  template <class T>
  explicit Holder(const Info<T>& info)
      : interface_(from_callback_data<InterfaceSpec>(info.Data())), object_(find_object(info.HolderV2())) {}

  const PropertyHooks& hooks() const { return *interface_.hooks; }
  bool is_global() const { return interface_.has(InterfaceSpec::Global); }
  bool lists_names() const { return !interface_.has(InterfaceSpec::UnenumerableNames); }
  bool sets_any_name() const { return !interface_.has(InterfaceSpec::SetsKnownNamesOnly); }
  Wrappable* object() const { return object_; }

  uint32_t length() const { return object_ ? hooks().length(*object_) : 0; }
  Local item(uint32_t index) const { return index < length() ? hooks().item(*object_, index) : Local(); }
  Local named_item(Name name) const { return object_ ? hooks().named_item(*object_, text(name)) : Local(); }
  static std::string text(Name name) { return to_text(name.As<v8::String>()); }

 private:
  Wrappable* find_object(v8::Local<v8::Object> holder) const {
    if (!is_global()) return unwrap(holder);
    v8::Local<v8::Context> context;
    Realm* realm = holder->GetCreationContext(isolate()).ToLocal(&context) ? Realm::of(context) : nullptr;
    return realm ? &realm->global() : nullptr;
  }

  const InterfaceSpec& interface_;
  Wrappable* object_;
};

template <class T>
Intercepted answer(const Info<T>& info, v8::Local<T> value) {
  if (value.IsEmpty()) return Intercepted::kNo;
  info.GetReturnValue().Set(value);
  return Intercepted::kYes;
}

template <class T>
Intercepted refuse(const Info<T>& info, std::string_view what) {
  if (info.ShouldThrowOnError())
    throw_error({JsError::Type, concat("Failed to ", what, " of this object")});
  else if constexpr (!std::is_void_v<T>)
    info.GetReturnValue().Set(false);
  return Intercepted::kYes;
}

Intercepted describe(const Info<v8::Value>& info, Local value, bool writable, bool enumerable) {
  if (value.IsEmpty()) return Intercepted::kNo;
  const v8::Local<v8::Object> descriptor = v8::Object::New(isolate());
  define_property(descriptor, "value", value);
  define_property(descriptor, "writable", to_js(writable));
  define_property(descriptor, "enumerable", to_js(enumerable));
  define_property(descriptor, "configurable", to_js(true));
  return answer<v8::Value>(info, descriptor);
}

Intercepted get_index(uint32_t index, const Info<v8::Value>& info) {
  return answer(info, Holder(info).item(index));
}

Intercepted set_index(uint32_t index, Local value, const Info<void>& info) {
  const Holder holder(info);
  if (!holder.object() || !holder.hooks().set_item) return refuse(info, "set an indexed property");
  holder.hooks().set_item(*holder.object(), index, value);
  return Intercepted::kYes;
}

Intercepted query_index(uint32_t index, const Info<v8::Integer>& info) {
  const Holder holder(info);
  if (index >= holder.length()) return Intercepted::kNo;
  return answer(info, v8::Integer::New(isolate(), holder.hooks().set_item ? v8::None : v8::ReadOnly));
}

Intercepted delete_index(uint32_t index, const Info<v8::Boolean>& info) {
  return index < Holder(info).length() ? refuse(info, "delete an indexed property") : Intercepted::kNo;
}

void list_indices(const Info<v8::Array>& info) {
  std::vector<uint32_t> indices(Holder(info).length());
  for (uint32_t i = 0; i < indices.size(); ++i) indices[i] = i;
  info.GetReturnValue().Set(to_js_array(indices));
}

Intercepted define_index(uint32_t index, const v8::PropertyDescriptor& descriptor, const Info<void>& info) {
  if (!descriptor.has_value()) return refuse(info, "define an indexed property");
  return set_index(index, descriptor.value(), info);
}

Intercepted describe_index(uint32_t index, const Info<v8::Value>& info) {
  const Holder holder(info);
  return describe(info, holder.item(index), holder.hooks().set_item != nullptr, /*enumerable=*/true);
}

Intercepted get_name(Name name, const Info<v8::Value>& info) {
  return answer(info, Holder(info).named_item(name));
}

Intercepted set_name(Name name, Local value, const Info<void>& info) {
  const Holder holder(info);
  if (holder.object() && holder.hooks().set_named_item &&
      (holder.sets_any_name() || !holder.named_item(name).IsEmpty())) {
    holder.hooks().set_named_item(*holder.object(), Holder::text(name), value);
    return Intercepted::kYes;
  }
  return holder.named_item(name).IsEmpty() ? Intercepted::kNo : refuse(info, "set a named property");
}

Intercepted query_name(Name name, const Info<v8::Integer>& info) {
  const Holder holder(info);
  if (holder.named_item(name).IsEmpty()) return Intercepted::kNo;
  const bool writable = holder.is_global() || holder.hooks().set_named_item;
  return answer(info, v8::Integer::New(isolate(), (writable ? 0 : v8::ReadOnly) +
                                                      (holder.lists_names() ? 0 : v8::DontEnum)));
}

Intercepted delete_name(Name name, const Info<v8::Boolean>& info) {
  const Holder holder(info);
  if (holder.named_item(name).IsEmpty()) return Intercepted::kNo;
  if (!holder.hooks().delete_named_item) return refuse(info, "delete a named property");
  if (holder.hooks().delete_named_item(*holder.object(), Holder::text(name))) info.GetReturnValue().Set(true);
  return Intercepted::kYes;
}

void list_names(const Info<v8::Array>& info) {
  const Holder holder(info);
  if (holder.object()) info.GetReturnValue().Set(to_js_array(holder.hooks().names(*holder.object())));
}

Intercepted define_name(Name name, const v8::PropertyDescriptor& descriptor, const Info<void>& info) {
  if (descriptor.has_value()) return set_name(name, descriptor.value(), info);
  const Holder holder(info);
  if (!(holder.hooks().set_named_item && holder.sets_any_name()) && holder.named_item(name).IsEmpty())
    return Intercepted::kNo;
  return refuse(info, "define a named property");
}

Intercepted describe_name(Name name, const Info<v8::Value>& info) {
  const Holder holder(info);
  return describe(info, holder.named_item(name), holder.is_global() || holder.hooks().set_named_item,
                  holder.lists_names());
}

// Without an indexed getter, `storage[0]` names the item "0".
Name name_of(uint32_t index) { return to_js_string(concat(index)); }

template <auto callback, class... Rest>
Intercepted by_name(uint32_t index, Rest... rest) {
  return callback(name_of(index), rest...);
}

v8::PropertyHandlerFlags named_flags(const InterfaceSpec& interface) {
  const auto masking = interface.has(InterfaceSpec::OverrideBuiltIns) ? v8::PropertyHandlerFlags::kNone
                                                                      : v8::PropertyHandlerFlags::kNonMasking;
  return static_cast<v8::PropertyHandlerFlags>(
      static_cast<unsigned>(masking) |
      static_cast<unsigned>(v8::PropertyHandlerFlags::kOnlyInterceptStrings));
}

// The nearest interface of the chain that has this hook.
template <class Hook>
const InterfaceSpec* provider(const InterfaceSpec* interface, Hook PropertyHooks::* hook) {
  while (interface && !(interface->hooks && interface->hooks->*hook)) interface = interface->parent;
  return interface;
}

}  // namespace

void install_property_hooks(const InterfaceSpec& interface, v8::Local<v8::ObjectTemplate> instance) {
  if (const InterfaceSpec* indexed = provider(&interface, &PropertyHooks::item))
    instance->SetHandler(v8::IndexedPropertyHandlerConfiguration(get_index, set_index, query_index,
                                                                 delete_index, list_indices, define_index,
                                                                 describe_index, to_callback_data(indexed)));
  const InterfaceSpec* named = provider(&interface, &PropertyHooks::named_item);
  if (named && !interface.has(InterfaceSpec::Global))
    instance->SetHandler(v8::NamedPropertyHandlerConfiguration(get_name, set_name, query_name, delete_name,
                                                               list_names, define_name, describe_name,
                                                               to_callback_data(named), named_flags(*named)));
  if (named && named->hooks->set_named_item && !provider(&interface, &PropertyHooks::item))
    instance->SetHandler(v8::IndexedPropertyHandlerConfiguration(
        by_name<get_name>, by_name<set_name>, by_name<query_name>, by_name<delete_name>, nullptr,
        by_name<define_name>, by_name<describe_name>, to_callback_data(named)));
}

void install_global_named_properties(const InterfaceSpec& interface,
                                     v8::Local<v8::ObjectTemplate> properties) {
  properties->SetHandler(v8::NamedPropertyHandlerConfiguration(
      get_name, nullptr, query_name, nullptr, nullptr, nullptr, describe_name, to_callback_data(&interface),
      named_flags(interface)));
}

void list_property_callbacks(ExternalReferences& references) {
  references.add(get_index, set_index, query_index, delete_index, list_indices, define_index, describe_index);
  references.add(get_name, set_name, query_name, delete_name, list_names, define_name, describe_name);
}

}  // namespace skiff::js
