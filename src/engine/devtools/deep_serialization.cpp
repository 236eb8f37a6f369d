// https://w3c.github.io/webdriver-bidi/#data-types-protocolValue-RemoteValue
#include "base/strings.h"
#include "engine/devtools/object_properties.h"
#include "engine/devtools/value_description.h"
#include "engine/js/from_js.h"
#include "engine/page/page.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

constexpr int max_nesting = 500;

Json serialize_primitive(js::Local value) {
  Json described = describe_value(value);
  if (value->IsNull()) return {{"type", "null"}};
  Json result{{"type", described.take("type")}};
  if (value->IsBigInt()) return result.set("value", js::to_string(value).value_or(""));
  for (const char* name : {"value", "unserializableValue"})
    if (described.contains(name)) result.set("value", described.take(name));
  return result;
}

Json serialize_node(web::Node& node) {
  int children = 0;
  for (const web::Node* child = node.first_child(); child; child = child->next_sibling()) ++children;
  Json result{{"nodeType", std::to_underlying(node.node_type())}, {"childNodeCount", children}};
  if (const page::Frame* frame = page::Frame::of(node.document()))
    result.set("backendNodeId", frame->page().node_ids().id_of(node)).set("loaderId", frame->loader_id());
  if (const std::string* text = web::node_value(node)) result.set("nodeValue", *text);
  const web::Element* element = node.as_element();
  if (!element) return result;
  Json attributes = Json::object();
  for (const auto& attribute : element->attribute_list())
    attributes.set(attribute.name.to_string(), attribute.value);
  web::Node* root = element->attached_shadow_root();
  return result.set("shadowRoot", root ? Json{{"type", "node"}, {"value", serialize_node(*root)}} : Json())
      .set("localName", element->local_name().view())
      .set("namespaceURI", element->ns().view())
      .set("attributes", std::move(attributes));
}

std::string type_of(v8::Local<v8::Object> object) {
  if (js::unwrap_as<web::Window>(object)) return "window";
  const std::string_view subtype = subtype_of(object);
  if (subtype == "array" && !object->IsArray()) {
    const std::string name = to_ascii_lower(js::to_text(object->GetConstructorName()));
    return is_one_of(name, {"nodelist", "htmlcollection"}) ? name : "object";
  }
  if (!is_one_of(subtype, {"", "iterator", "dataview", "webassemblymemory"})) return std::string(subtype);
  return object->IsFunction() ? "function" : "object";
}

// An object that is met twice is numbered. The second run of a serializer knows which those are.
class Serializer {
 public:
  explicit Serializer(int64_t max_depth) : max_depth_(max_depth) {}

  Result<Json> run(js::Local value) {
    Json result = TRY(serialize(value, 0));
    if (repeated_->Size() == 0) return result;
    met_ = v8::Set::New(js::isolate());
    return serialize(value, 0);
  }

 private:
  Result<Json> serialize(js::Local value, int depth) {
    if (depth > max_nesting) return fail("Object reference chain is too long");
    if (!value->IsObject()) return serialize_primitive(value);
    const v8::Local<v8::Context> context = js::current_context();
    const std::string type = type_of(value.As<v8::Object>());
    Json result{{"type", type}};
    const bool was_met = met_->Has(context, value).FromMaybe(false);
    if (was_met && !repeated_->Has(context, value).FromMaybe(true))
      TRY(js::checked(repeated_->Set(context, value, js::to_js(repeated_->Size() + 1))));
    if (const js::Local number = TRY(js::checked(repeated_->Get(context, value))); number->IsNumber())
      result.set("weakLocalObjectReference", number.As<v8::Number>()->Value());
    if (was_met) return result;
    TRY(js::checked(met_->Add(context, value)));
    Json contents = TRY(serialize_contents(value.As<v8::Object>(), type, depth));
    return contents.is_null() ? result : result.set("value", std::move(contents));
  }

  Result<Json> serialize_contents(v8::Local<v8::Object> object, std::string_view type, int depth) {
    if (type == "node") return serialize_node(*js::unwrap_as<web::Node>(object));
    if (type == "date") return js::to_text(object.As<v8::Date>()->ToISOString());
    if (type == "window") {
      const auto* frame = static_cast<page::Frame*>(js::unwrap_as<web::Window>(object)->navigable());
      return frame ? Json{{"context", frame->id()}} : Json();
    }
    if (type == "regexp") {
      Json parts{{"pattern", js::to_text(object.As<v8::RegExp>()->GetSource())}};
      const std::string flags = TRY(js::to_string(TRY(js::get_property(object, "flags"))));
      return flags.empty() ? parts : parts.set("flags", flags);
    }
    if (depth >= max_depth_) return Json();
    if (is_one_of(type, {"array", "nodelist", "htmlcollection"})) return serialize_items(object, depth + 1);
    if (is_one_of(type, {"map", "set"}))
      return serialize_entries(entries_of(object, SIZE_MAX).value_or(std::vector<Entry>()), depth + 1);
    if (type != "object") return Json();
    std::vector<Entry> members;
    const v8::Local<v8::Array> keys = TRY(js::checked(object->GetOwnPropertyNames(js::current_context())));
    for (uint32_t i = 0; i < keys->Length(); ++i) {
      const js::Local key = TRY(js::checked(keys->Get(js::current_context(), i)));
      members.emplace_back(js::to_js(detail_string(key)),
                           TRY(js::checked(object->Get(js::current_context(), key))));
    }
    return serialize_entries(members, depth + 1);
  }

  Result<Json> serialize_items(v8::Local<v8::Object> list, int depth) {
    Json items = Json::array();
    const double length = TRY(js::to_number(TRY(js::get_property(list, "length"))));
    for (uint32_t i = 0; i < length; ++i)
      items.push(TRY(serialize(TRY(js::checked(list->Get(js::current_context(), i))), depth)));
    return items;
  }

  Result<Json> serialize_entries(const std::vector<Entry>& entries, int depth) {
    Json items = Json::array();
    for (const auto& [key, value] : entries) {
      Json name;
      if (!key.IsEmpty()) name = key->IsString() ? Json(detail_string(key)) : TRY(serialize(key, depth));
      Json item = TRY(serialize(value, depth));
      items.push(key.IsEmpty() ? std::move(item) : Json(Json::Array{std::move(name), std::move(item)}));
    }
    return items;
  }

  int64_t max_depth_;
  v8::Local<v8::Set> met_ = v8::Set::New(js::isolate());
  v8::Local<v8::Map> repeated_ = v8::Map::New(js::isolate());
};

}  // namespace

Result<Json> serialize_deeply(js::Local value, int64_t max_depth) { return Serializer(max_depth).run(value); }

}  // namespace skiff::devtools
