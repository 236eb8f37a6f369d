#include "engine/devtools/object_properties.h"

#include "engine/js/from_js.h"
#include "engine/js/realm.h"

namespace skiff::devtools {
namespace {

v8::Local<v8::Array> own_keys(v8::Local<v8::Object> object, v8::PropertyFilter filter, bool with_indices) {
  return object
      ->GetPropertyNames(js::current_context(), v8::KeyCollectionMode::kOwnOnly, filter,
                         with_indices ? v8::IndexFilter::kIncludeIndices : v8::IndexFilter::kSkipIndices,
                         v8::KeyConversionMode::kConvertToString)
      .FromMaybe(v8::Array::New(js::isolate()));
}

std::optional<Property> read_property(v8::Local<v8::Object> holder, js::Local key) {
  js::Local found;
  if (!holder->GetOwnPropertyDescriptor(js::current_context(), key.As<v8::Name>()).ToLocal(&found) ||
      !found->IsObject())
    return std::nullopt;
  const auto field = [descriptor = found.As<v8::Object>()](std::string_view name) {
    const bool is_present =
        descriptor->HasOwnProperty(js::current_context(), js::to_js_name(name)).FromMaybe(false);
    return is_present ? js::get_property(descriptor, name).value_or(js::Local()) : js::Local();
  };
  const auto flag = [&field](std::string_view name) {
    return !field(name).IsEmpty() && field(name)->IsTrue();
  };
  return Property{key,
                  field("value"),
                  field("get"),
                  field("set"),
                  flag("writable"),
                  flag("configurable"),
                  flag("enumerable")};
}

bool is_built_in(js::Local function) {
  return !function.IsEmpty() && function->IsFunction() && !function->IsProxy() &&
         function.As<v8::Function>()->ScriptId() == v8::UnboundScript::kNoScriptId &&
         function.As<v8::Function>()->GetBoundFunction()->IsUndefined();
}

void compute_if_built_in(Property& property, v8::Local<v8::Object> receiver) {
  if (!is_built_in(property.getter) || property.key->StrictEquals(js::to_js_name("__proto__"))) return;
  const v8::TryCatch ignored(js::isolate());
  if (!property.getter.As<v8::Function>()
           ->Call(js::current_context(), receiver, 0, nullptr)
           .ToLocal(&property.value))
    return;
  if (property.value->IsPromise()) property.value.As<v8::Promise>()->MarkAsHandled();
  property.is_writable = property.setter->IsFunction();
  property.getter = property.setter = {};
  property.is_computed = true;
}

size_t item_count(v8::Local<v8::Object> object) {
  if (object->IsTypedArray()) return object.As<v8::TypedArray>()->Length();
  return object->IsArray() ? object.As<v8::Array>()->Length() : 0;
}

// Enumerable ones come first, so some come twice.
std::vector<js::Local> keys_in_order(v8::Local<v8::Object> holder, uint32_t max_items) {
  std::vector<js::Local> keys;
  const bool is_long = max_items == 0 || item_count(holder) > max_items;
  for (uint32_t i = 0; is_long && i < max_items; ++i) keys.push_back(js::to_js(std::to_string(i)));
  for (const v8::PropertyFilter filter : {v8::ONLY_ENUMERABLE, v8::ALL_PROPERTIES}) {
    const v8::Local<v8::Array> listed = own_keys(holder, filter, /*with_indices=*/!is_long);
    for (uint32_t i = 0; i < listed->Length(); ++i)
      if (js::Local key; listed->Get(js::current_context(), i).ToLocal(&key)) keys.push_back(key);
  }
  return keys;
}

js::Local primitive_in(v8::Local<v8::Object> box) {
  if (box->IsNumberObject()) return js::to_js(box.As<v8::NumberObject>()->ValueOf());
  if (box->IsBooleanObject()) return js::to_js(box.As<v8::BooleanObject>()->ValueOf());
  if (box->IsStringObject()) return box.As<v8::StringObject>()->ValueOf();
  if (box->IsSymbolObject()) return box.As<v8::SymbolObject>()->ValueOf();
  return box->IsBigIntObject() ? box.As<v8::BigIntObject>()->ValueOf().As<v8::Value>() : js::Local();
}

}  // namespace

void list_properties(v8::Local<v8::Object> object, Listing listing,
                     const std::function<bool(const Property&)>& visit, uint32_t max_items) {
  const v8::TryCatch ignored(js::isolate());
  v8::Local<v8::Set> seen = v8::Set::New(js::isolate());
  // These prototypes have nothing to compute, and reading them would be most of a small preview's work.
  if (listing == Listing::WithComputed && object->IsNativeError()) listing = Listing::Own;
  const js::Local object_prototype = v8::Object::New(js::isolate())->GetPrototypeV2();
  // Looking into a proxy would run its traps.
  for (js::Local link = object; link->IsObject() && !link->IsProxy();
       link = link.As<v8::Object>()->GetPrototypeV2()) {
    if (listing == Listing::WithComputed && link == object_prototype && link != object) return;
    for (const js::Local key : keys_in_order(link.As<v8::Object>(), max_items)) {
      if (seen->Has(js::current_context(), key).FromMaybe(true)) continue;
      seen = seen->Add(js::current_context(), key).FromMaybe(seen);
      std::optional<Property> property = read_property(link.As<v8::Object>(), key);
      if (!property) continue;
      compute_if_built_in(*property, object);
      property->is_own = link == object || property->is_computed;
      if ((property->is_own || listing == Listing::WithInherited) && !visit(*property)) return;
    }
    if (listing == Listing::Own) return;
  }
}

std::vector<std::pair<std::string_view, js::Local>> internal_slots(v8::Local<v8::Object> object) {
  if (object->IsProxy()) {
    const auto proxy = object.As<v8::Proxy>();
    return {{"[[Handler]]", proxy->GetHandler()},
            {"[[Target]]", proxy->GetTarget()},
            {"[[IsRevoked]]", js::to_js(proxy->IsRevoked())}};
  }
  if (object->IsPromise()) {
    constexpr std::array states{"pending", "fulfilled", "rejected"};
    const auto promise = object.As<v8::Promise>();
    return {{"[[PromiseState]]", js::to_js(states.at(promise->State()))},
            {"[[PromiseResult]]",
             promise->State() == v8::Promise::kPending ? js::to_js(std::monostate()) : promise->Result()}};
  }
  if (object->IsFunction() && object.As<v8::Function>()->GetBoundFunction()->IsObject())
    return {{"[[TargetFunction]]", object.As<v8::Function>()->GetBoundFunction()}};
  if (const js::Local primitive = primitive_in(object); !primitive.IsEmpty())
    return {{"[[PrimitiveValue]]", primitive}};
  return {};
}

std::optional<std::vector<Entry>> entries_of(v8::Local<v8::Object> object, size_t limit) {
  bool has_keys = false;
  v8::Local<v8::Array> flat;
  if (!object->PreviewEntries(&has_keys).ToLocal(&flat)) return std::nullopt;
  const auto at = [flat](uint32_t i) {
    return flat->Get(js::current_context(), i).FromMaybe(js::to_js(nullptr));
  };
  std::vector<Entry> entries;
  for (uint32_t i = 0; i < flat->Length() && entries.size() < limit; i += has_keys ? 2 : 1)
    entries.push_back(has_keys ? Entry{at(i), at(i + 1)} : Entry{{}, at(i)});
  return entries;
}

}  // namespace skiff::devtools
