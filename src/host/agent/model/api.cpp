#include "host/agent/model/api.h"

#include "base/strings.h"
#include "host/agent/model/providers.h"

namespace skiff::agent {

net::Headers Api::bearer_headers(const std::string& key) {
  if (key.empty()) return {};
  return {{"Authorization", "Bearer " + key}};
}

Api::Listing Api::read_data_listing(const Json& body) {
  Listing listing;
  for (const Json& model : body["data"].items()) listing.models.push_back(model["id"].string());
  return listing;
}

std::unexpected<Error> cannot_attach(const Model& model, const Attachment& attachment) {
  return fail(
      concat(model.provider->name, " cannot take ", attachment.name, " (", attachment.media_type, ")"));
}

Json function_tools(std::span<const ToolOffer> tools) {
  Json listed = Json::array();
  for (const auto& [name, description, schema] : tools)
    listed.push({{"type", "function"},
                 {"function", {{"name", name}, {"description", description}, {"parameters", schema}}}});
  return listed;
}

void append_to_member(Json& object, std::string_view key, std::string_view more) {
  object.set(key, concat(object[key].string(), more));
}

}  // namespace skiff::agent
