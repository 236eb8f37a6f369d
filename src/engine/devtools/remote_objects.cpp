#include "engine/devtools/remote_objects.h"

#include "base/strings.h"
#include "engine/devtools/value_description.h"

namespace skiff::devtools {

WrapOptions WrapOptions::from(const Json& params, int context_id) {
  WrapOptions options{context_id, params["objectGroup"].string()};
  const Json* serialization = params.find("serializationOptions");
  const std::string& kind = params["serializationOptions"]["serialization"].string();
  options.by_value = serialization ? kind == "json" : params["returnByValue"].boolean();
  options.with_preview = !serialization && params["generatePreview"].boolean();
  if (kind == "deep") options.max_depth = (*serialization)["maxDepth"].integer(INT64_MAX);
  return options;
}

Result<Json> RemoteObjects::wrap(js::Local value, const WrapOptions& options) {
  const bool is_primitive = !value->IsObject() && !value->IsSymbol();
  if (options.by_value && !is_primitive)
    return Json{{"type", value->IsFunction() ? "function" : "object"}}.set("value",
                                                                           TRY(serialize_value(value)));

  Json object = describe_value(value);
  if (options.max_depth) object.set("deepSerializedValue", TRY(serialize_deeply(value, *options.max_depth)));
  if (is_primitive) return object;
  const std::string id = concat(options.context_id, '.', ++last_id_);
  held_.emplace(id, Held{{js::isolate(), value}, options.context_id, options.group});
  object.set("objectId", id);
  if (options.with_preview && object["type"].string() == "object")
    object.set("preview", preview_object(value.As<v8::Object>(), options.as_table));
  return object;
}

Json RemoteObjects::wrap_exception(js::Local exception, std::string_view text, Json place,
                                   const WrapOptions& options) {
  const WrapOptions by_id{options.context_id, options.group, false, options.with_preview};
  return place.set("exceptionId", ++last_id_)
      .set("text", text)
      .set("exception", wrap(exception, by_id).value_or(Json()));
}

const RemoteObjects::Held* RemoteObjects::find(const std::string& object_id) const {
  const auto found = held_.find(object_id);
  return found == held_.end() ? nullptr : &found->second;
}

void RemoteObjects::release_group(const std::string& group) {
  std::erase_if(held_, [&group](const auto& entry) { return entry.second.group == group; });
}

void RemoteObjects::release_context(int context_id) {
  std::erase_if(held_, [context_id](const auto& entry) { return entry.second.context_id == context_id; });
}

}  // namespace skiff::devtools
