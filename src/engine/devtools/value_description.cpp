#include "engine/devtools/value_description.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/js/interface_spec.h"
#include "engine/js/realm.h"
#include "engine/web/dom/dom_exception.h"
#include "engine/web/dom/element.h"
#include "engine/web/dom/node_api.h"

namespace skiff::devtools {
namespace {

constexpr int max_value_depth = 500;
constexpr size_t wasm_page_bytes = 65536;

bool is_list(const js::Wrappable& object) {
  for (const js::InterfaceSpec* spec = &object.interface(); spec; spec = spec->parent)
    if (is_one_of(spec->name, {"NodeList", "DOMTokenList", "HTMLCollection", "HTMLAllCollection"}))
      return true;
  return false;
}

std::string string_property(v8::Local<v8::Object> object, std::string_view name) {
  const Result<js::Local> value = js::get_property(object, name);
  return value && (*value)->IsString() ? js::to_text(value->As<v8::String>()) : "";
}

std::string describe_node(const web::Node& node) {
  if (node.node_type() == web::NodeType::DocumentType) return concat("<!DOCTYPE ", web::node_name(node), '>');
  const web::Element* element = node.as_element();
  if (!element) return web::node_name(node);
  std::string text = element->qualified_name().to_string();
  if (!element->id().empty()) text += concat('#', element->id());
  for (const std::string_view name : split_on_whitespace(element->attribute_or_empty("class"_atom)))
    text += concat('.', name);
  return text;
}

// Its name and message as they are now, over the frames of its stack.
std::string describe_error(v8::Local<v8::Object> error, const std::string& class_name) {
  const std::string name = string_property(error, "name");
  const std::string message = string_property(error, "message");
  const std::string stack = string_property(error, "stack");
  const size_t in_stack = message.empty() ? std::string::npos : stack.find(": " + message);
  const size_t frames =
      stack.find("\n    at ", in_stack == std::string::npos ? 0 : in_stack + message.size());
  return concat(is_one_of(name, {"", "Error"}) ? class_name : name, message.empty() ? "" : ": ", message,
                frames == std::string::npos ? "" : stack.substr(frames));
}

std::optional<size_t> size_of(v8::Local<v8::Object> object, std::string_view subtype) {
  if (object->IsArray()) return object.As<v8::Array>()->Length();
  if (subtype == "typedarray") return object.As<v8::TypedArray>()->Length();
  if (subtype == "map") return object.As<v8::Map>()->Size();
  if (subtype == "set") return object.As<v8::Set>()->Size();
  if (subtype == "dataview") return object.As<v8::DataView>()->ByteLength();
  if (object->IsArrayBuffer()) return object.As<v8::ArrayBuffer>()->ByteLength();
  if (object->IsSharedArrayBuffer()) return object.As<v8::SharedArrayBuffer>()->ByteLength();
  if (object->IsWasmMemoryObject())
    return object.As<v8::WasmMemoryObject>()->Buffer()->ByteLength() / wasm_page_bytes;
  if (subtype != "array") return std::nullopt;
  const Result<js::Local> length = js::get_property(object, "length");
  return length && (*length)->IsUint32() ? length->As<v8::Uint32>()->Value() : 0;
}

std::string describe_proxy(js::Local target) {
  while (target->IsProxy()) target = target.As<v8::Proxy>()->GetTarget();
  if (!target->IsObject()) return "Proxy";
  return concat("Proxy(", js::to_text(target.As<v8::Object>()->GetConstructorName()), ')');
}

std::string describe_object(v8::Local<v8::Object> object, std::string_view subtype,
                            const std::string& class_name) {
  if (subtype == "proxy") return describe_proxy(object);
  if (subtype == "error") return describe_error(object, class_name);
  if (subtype == "regexp" || subtype == "date") return js::to_string(object).value_or(class_name);
  if (subtype == "node") return describe_node(*js::unwrap_as<web::Node>(object));
  if (const std::optional<size_t> size = size_of(object, subtype)) return concat(class_name, '(', *size, ')');
  v8::Local<v8::String> source;
  if (object->IsFunction() &&
      object.As<v8::Function>()->FunctionProtoToString(js::current_context()).ToLocal(&source))
    return js::to_text(source);
  return class_name;
}

Json describe_number(double number) {
  const bool is_negative_zero = number == 0 && std::signbit(number);
  const std::string text = is_negative_zero ? "-0" : format_number(number);
  Json json{{"type", "number"}};
  std::isfinite(number) && !is_negative_zero ? json.set("value", number)
                                             : json.set("unserializableValue", text);
  return json.set("description", text);
}

Result<Json> serialize(js::Local value, int depth) {
  if (depth > max_value_depth) return fail("Object reference chain is too long");
  if (value->IsSymbol() || value->IsBigInt()) return fail("Object couldn't be returned by value");
  if (value->IsNumber() && value.As<v8::Number>()->Value() == 0) return 0;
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
  const v8::Local<v8::Array> keys = TRY(js::checked(object->GetOwnPropertyNames(context)));
  for (uint32_t i = 0; i < keys->Length(); ++i) {
    const js::Local key = TRY(js::checked(keys->Get(context, i)));
    const js::Local member = TRY(js::checked(object->Get(context, key)));
    if (!member->IsUndefined()) members.emplace_back(detail_string(key), TRY(serialize(member, depth + 1)));
  }
  return members;
}

}  // namespace

std::string detail_string(js::Local value) {
  v8::Local<v8::String> text;
  return value->ToDetailString(js::current_context()).ToLocal(&text) ? js::to_text(text) : "";
}

std::string_view subtype_of(v8::Local<v8::Object> object) {
  using Test = bool (v8::Value::*)() const;
  static constexpr auto subtypes = std::to_array<std::pair<Test, std::string_view>>({
      {&v8::Value::IsProxy, "proxy"},
      {&v8::Value::IsArray, "array"},
      {&v8::Value::IsArgumentsObject, "array"},
      {&v8::Value::IsRegExp, "regexp"},
      {&v8::Value::IsDate, "date"},
      {&v8::Value::IsMap, "map"},
      {&v8::Value::IsSet, "set"},
      {&v8::Value::IsWeakMap, "weakmap"},
      {&v8::Value::IsWeakSet, "weakset"},
      {&v8::Value::IsMapIterator, "iterator"},
      {&v8::Value::IsSetIterator, "iterator"},
      {&v8::Value::IsGeneratorObject, "generator"},
      {&v8::Value::IsNativeError, "error"},
      {&v8::Value::IsPromise, "promise"},
      {&v8::Value::IsTypedArray, "typedarray"},
      {&v8::Value::IsArrayBuffer, "arraybuffer"},
      {&v8::Value::IsSharedArrayBuffer, "arraybuffer"},
      {&v8::Value::IsDataView, "dataview"},
      {&v8::Value::IsWasmMemoryObject, "webassemblymemory"},
  });
  for (const auto& [test, name] : subtypes)
    if (((*object)->*test)()) return name;
  const js::Wrappable* native = js::unwrap(object);
  if (js::downcast<web::Node>(native)) return "node";
  if (js::downcast<web::DOMException>(native)) return "error";
  return native && is_list(*native) ? "array" : "";
}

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
  Json json{{"type", value->IsFunction() && subtype.empty() ? "function" : "object"}};
  if (!subtype.empty()) json.set("subtype", subtype);
  return json.set("className", class_name).set("description", describe_object(object, subtype, class_name));
}

Result<Json> serialize_value(js::Local value) { return serialize(value, 0); }

}  // namespace skiff::devtools
