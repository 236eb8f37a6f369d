#include "engine/devtools/remote_objects.h"

#include "base/strings.h"
#include "engine/devtools/value_description.h"

namespace skiff::devtools {

WrapOptions WrapOptions::from(const Json& params, int context_id) {
  return {context_id, params["objectGroup"].string(), params["returnByValue"].boolean(),
          params["generatePreview"].boolean()};
}

Result<Json> RemoteObjects::wrap(js::Local value, const WrapOptions& options) {
  if (!value->IsObject() && !value->IsSymbol()) return describe_value(value);
  if (options.by_value)
    return Json{{"type", value->IsFunction() ? "function" : "object"}}.set("value",
                                                                           TRY(serialize_value(value)));

  const std::string id = concat(options.context_id, '.', ++last_id_);
  held_.emplace(id, Held{{js::isolate(), value}, options.context_id, options.group});
  Json object = describe_value(value).set("objectId", id);
  if (options.with_preview && value->IsObject() && !value->IsFunction())
    object.set("preview", preview_object(value.As<v8::Object>()));
  return object;
}

Json RemoteObjects::wrap_exception(js::Local exception, std::string_view text, int line, int column,
                                   WrapOptions options) {
  options.by_value = false;
  return {{"exceptionId", ++last_id_},
          {"text", text},
          {"lineNumber", std::max(line - 1, 0)},
          {"columnNumber", std::max(column - 1, 0)},
          {"exception", wrap(exception, options).value_or(Json())}};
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
