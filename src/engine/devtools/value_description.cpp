#include "engine/devtools/value_description.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/from_js.h"
#include "engine/js/realm.h"
#include "engine/web/dom/dom_exception.h"
#include "engine/web/dom/element.h"

namespace skiff::devtools {
namespace {

constexpr int max_value_depth = 500;
constexpr size_t previewed_properties = 5;
constexpr size_t previewed_items = 100;
constexpr size_t previewed_text_bytes = 100;

std::string detail_string(js::Local value) {
  v8::Local<v8::String> text;
  return value->ToDetailString(js::current_context()).ToLocal(&text) ? js::to_text(text) : "";
}

std::string_view subtype_of(v8::Local<v8::Object> object) {
  using Test = bool (v8::Value::*)() const;
  static constexpr std::array<std::pair<Test, std::string_view>, 14> subtypes{{
      {&v8::Value::IsProxy, "proxy"},
      {&v8::Value::IsArray, "array"},
      {&v8::Value::IsRegExp, "regexp"},
      {&v8::Value::IsDate, "date"},
      {&v8::Value::IsMap, "map"},
      {&v8::Value::IsSet, "set"},
      {&v8::Value::IsWeakMap, "weakmap"},
      {&v8::Value::IsWeakSet, "weakset"},
      {&v8::Value::IsGeneratorObject, "generator"},
      {&v8::Value::IsNativeError, "error"},
      {&v8::Value::IsPromise, "promise"},
      {&v8::Value::IsTypedArray, "typedarray"},
      {&v8::Value::IsArrayBuffer, "arraybuffer"},
      {&v8::Value::IsDataView, "dataview"},
  }};
  for (const auto& [test, name] : subtypes)
    if (((*object)->*test)()) return name;
  if (js::unwrap_as<web::Node>(object)) return "node";
  return js::unwrap_as<web::DOMException>(object) ? "error" : "";
}

std::string describe_element(const web::Element& element) {
  std::string text = element.qualified_name().to_string();
  if (!element.id().empty()) text += concat('#', element.id());
  for (const std::string_view name : split_on_whitespace(element.attribute_or_empty("class"_atom)))
    text += concat('.', name);
  return text;
}

std::string describe_error(v8::Local<v8::Object> error) {
  if (const auto* dom = js::unwrap_as<web::DOMException>(error))
    return concat(dom->name(), ": ", dom->message());
  const Result<js::Local> stack = js::get_property(error, "stack");
  return detail_string(stack && (*stack)->IsString() ? *stack : error.As<v8::Value>());
}

std::string describe_object(v8::Local<v8::Object> object, std::string_view subtype,
                            const std::string& class_name) {
  if (object->IsFunction()) return detail_string(object);
  if (subtype == "error") return describe_error(object);
  if (subtype == "regexp" || subtype == "date") return js::to_string(object).value_or(class_name);
  if (subtype == "array") return concat(class_name, '(', object.As<v8::Array>()->Length(), ')');
  if (subtype == "typedarray") return concat(class_name, '(', object.As<v8::TypedArray>()->Length(), ')');
  if (subtype == "map") return concat(class_name, '(', object.As<v8::Map>()->Size(), ')');
  if (subtype == "set") return concat(class_name, '(', object.As<v8::Set>()->Size(), ')');
  const auto* node = js::unwrap_as<web::Node>(object);
  if (node && node->is_element()) return describe_element(*node->as_element());
  if (node && node->is_document()) return "#document";
  return node && node->is_text() ? "#text" : class_name;
}

Json describe_number(double number) {
  const bool is_negative_zero = number == 0 && std::signbit(number);
  const std::string text = is_negative_zero ? "-0" : format_number(number);
  Json json{{"type", "number"}};
  std::isfinite(number) && !is_negative_zero ? json.set("value", number)
                                             : json.set("unserializableValue", text);
  return json.set("description", text);
}

Result<v8::Local<v8::Array>> own_keys(v8::Local<v8::Object> object) {
  const auto filter = static_cast<v8::PropertyFilter>(v8::ONLY_ENUMERABLE + v8::SKIP_SYMBOLS);
  return js::checked(
      object->GetOwnPropertyNames(js::current_context(), filter, v8::KeyConversionMode::kConvertToString));
}

Result<Json> serialize(js::Local value, int depth) {
  if (depth > max_value_depth) return fail("Object reference chain is too long");
  if (value->IsSymbol() || value->IsBigInt()) return fail("Object couldn't be returned by value");
  if (!value->IsObject()) return describe_value(value).take("value");

  const v8::HandleScope handles(js::isolate());
  const v8::Local<v8::Context> context = js::current_context();
  const auto object = value.As<v8::Object>();
  if (value->IsArray()) {
    Json items = Json::array();
    for (uint32_t i = 0; i < value.As<v8::Array>()->Length(); ++i)
      items.push(TRY(serialize(TRY(js::checked(object->Get(context, i))), depth + 1)));
    return items;
  }
  Json::Object members;
  const v8::Local<v8::Array> keys = TRY(own_keys(object));
  for (uint32_t i = 0; i < keys->Length(); ++i) {
    const js::Local key = TRY(js::checked(keys->Get(context, i)));
    const js::Local member = TRY(js::checked(object->Get(context, key)));
    if (!member->IsUndefined()) members.emplace_back(detail_string(key), TRY(serialize(member, depth + 1)));
  }
  return members;
}

Json preview_property(v8::Local<v8::Object> object, v8::Local<v8::String> key) {
  Json property{{"name", js::to_text(key)}, {"type", "accessor"}};
  js::Local descriptor;
  if (!object->GetOwnPropertyDescriptor(js::current_context(), key).ToLocal(&descriptor) ||
      !descriptor->IsObject() ||
      !descriptor.As<v8::Object>()
           ->HasOwnProperty(js::current_context(), js::to_js_name("value"))
           .FromMaybe(false))
    return property;
  const js::Local value = js::get_property(descriptor.As<v8::Object>(), "value").value_or(js::to_js(nullptr));
  Json described = describe_value(value);
  std::string text = value->IsObject() ? described["description"].string() : detail_string(value);
  property.set("type", described.take("type"))
      .set("value", value->IsFunction() ? "" : truncate_utf8(text, previewed_text_bytes));
  return described.contains("subtype") ? property.set("subtype", described.take("subtype")) : property;
}

}  // namespace

Json describe_value(js::Local value) {
  if (value->IsUndefined()) return {{"type", "undefined"}};
  if (value->IsNull()) return {{"type", "object"}, {"subtype", "null"}, {"value", nullptr}};
  if (value->IsBoolean()) return {{"type", "boolean"}, {"value", value->IsTrue()}};
  if (value->IsNumber()) return describe_number(value.As<v8::Number>()->Value());
  if (value->IsString()) return Json{{"type", "string"}}.set("value", js::to_text(value.As<v8::String>()));
  if (value->IsSymbol()) return {{"type", "symbol"}, {"description", detail_string(value)}};
  if (value->IsBigInt()) {
    const std::string text = js::to_string(value).value_or("") + 'n';
    return {{"type", "bigint"}, {"unserializableValue", text}, {"description", text}};
  }
  // A page may have put getters on errors and dates; what they throw is not the client's concern.
  const v8::TryCatch ignored(js::isolate());
  const auto object = value.As<v8::Object>();
  const std::string_view subtype = subtype_of(object);
  const std::string class_name = js::to_text(object->GetConstructorName());
  Json json{{"type", value->IsFunction() ? "function" : "object"}};
  if (!subtype.empty()) json.set("subtype", subtype);
  return json.set("className", class_name).set("description", describe_object(object, subtype, class_name));
}

Json preview_object(v8::Local<v8::Object> object) {
  const v8::TryCatch ignored(js::isolate());
  Json preview = describe_value(object);
  preview.take("className");
  Json properties = Json::array();
  const size_t limit = object->IsArray() ? previewed_items : previewed_properties;
  // Listing a proxy's keys would run its traps.
  const v8::Local<v8::Array> none = v8::Array::New(js::isolate());
  const v8::Local<v8::Array> keys = object->IsProxy() ? none : own_keys(object).value_or(none);
  for (uint32_t i = 0; i < keys->Length() && i < limit; ++i)
    if (js::Local key; keys->Get(js::current_context(), i).ToLocal(&key))
      properties.push(preview_property(object, key.As<v8::String>()));
  return preview.set("overflow", keys->Length() > limit).set("properties", std::move(properties));
}

Result<Json> serialize_value(js::Local value) { return serialize(value, 0); }

}  // namespace skiff::devtools
