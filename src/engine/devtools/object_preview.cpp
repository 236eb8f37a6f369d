#include "base/strings.h"
#include "base/unicode.h"
#include "engine/devtools/object_properties.h"
#include "engine/devtools/value_description.h"
#include "engine/js/realm.h"

namespace skiff::devtools {
namespace {

constexpr size_t max_text_length = 100;
constexpr size_t max_entries = 5;

struct Limits {
  uint32_t names = 5;
  uint32_t items = 100;
};
constexpr Limits table_limits{1000, 1000};

std::string abbreviate(const std::string& text) {
  const size_t length = utf16_length(text);
  if (length <= max_text_length) return text;
  constexpr size_t half = max_text_length / 2;
  return concat(utf16_substring(text, 0, half), "…", utf16_substring(text, length - half + 1));
}

// {type, subtype, description}, which a primitive has too.
Json summarize(js::Local value) {
  Json described = describe_value(value);
  Json summary{{"type", described.take("type")}};
  if (described.contains("subtype")) summary.set("subtype", described.take("subtype"));
  return summary.set("description", described.contains("description") ? described.take("description")
                                                                      : detail_string(value));
}

Json preview(js::Local value, Limits limits, bool is_outermost, bool as_table);

Json preview_property(std::string_view name, js::Local value, bool as_table) {
  if (value.IsEmpty()) return {{"name", name}, {"type", "accessor"}};
  Json property = summarize(value).set("name", name);
  const std::string text = abbreviate(property.take("description").string());
  property.set("value", property["type"].string() == "function" ? "" : text);
  if (as_table && value->IsObject())
    property.set("valuePreview", preview(value, table_limits, /*is_outermost=*/false, /*as_table=*/false));
  return property;
}

// False if some were left out.
bool add_properties(Json& list, v8::Local<v8::Object> object, Limits limits, bool as_table) {
  for (const auto& [name, value] : internal_slots(object))
    if (!object->IsFunction()) list.push(preview_property(name, value, /*as_table=*/false));
  if (object->IsStringObject()) return true;
  const bool is_array = subtype_of(object) == "array";
  bool is_whole = true;
  const auto add = [&](const Property& property) {
    const std::string name = detail_string(property.key);
    if ((is_array && name == "length") || (property.is_computed && name == "constructor")) return true;
    uint32_t& room = parse_integer(name) ? limits.items : limits.names;
    is_whole = room-- > 0;
    if (is_whole) list.push(preview_property(name, property.value, as_table));
    return is_whole;
  };
  list_properties(object, Listing::WithComputed, add, limits.items + 1);
  return is_whole;
}

Json preview(js::Local value, Limits limits, bool is_outermost, bool as_table) {
  Json result = summarize(value);
  Json properties = Json::array();
  while (value->IsProxy()) value = value.As<v8::Proxy>()->GetTarget();
  if (!value->IsObject() || result["type"].string() == "function")
    return result.set("overflow", false).set("properties", properties);

  bool is_whole = add_properties(properties, value.As<v8::Object>(), limits, as_table);
  Json entries;
  for (const Entry& entry :
       entries_of(value.As<v8::Object>(), max_entries + 1).value_or(std::vector<Entry>())) {
    if (!is_outermost || entries.items().size() == max_entries) {
      is_whole = false;
      break;
    }
    Json shown{{"value", preview(entry.value, {}, /*is_outermost=*/false, /*as_table=*/false)}};
    if (!entry.key.IsEmpty())
      shown.set("key", preview(entry.key, {}, /*is_outermost=*/false, /*as_table=*/false));
    entries.push(std::move(shown));
  }
  if (!entries.is_null()) result.set("entries", std::move(entries));
  return result.set("overflow", !is_whole).set("properties", std::move(properties));
}

}  // namespace

Json preview_object(v8::Local<v8::Object> object, bool as_table) {
  const v8::HandleScope handles(js::isolate());
  return preview(object, as_table ? table_limits : Limits(), /*is_outermost=*/true, as_table);
}

}  // namespace skiff::devtools
