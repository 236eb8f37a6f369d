#include "engine/page/resource_list.h"

#include "engine/page/frame.h"

namespace skiff::page {
namespace {

constexpr size_t max_resources_per_frame = 5000;

constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"script", "Script"}, {"style", "Stylesheet"}, {"image", "Image"}, {"font", "Font"}});

}  // namespace

const ResourceList::ByUrl& ResourceList::of(const Frame& frame) { return by_frame_[frame.id()]; }

ResourceList::Resource* ResourceList::entry_for(const Request& request) {
  const web::FetchRequest& asked = request.fetch.request();
  const auto* type = std::ranges::find(types, asked.destination, [](const auto& row) { return row.first; });
  if (type == types.end() || asked.url.is_local()) return nullptr;
  ByUrl& resources = by_frame_[request.frame_id];
  if (resources.size() >= max_resources_per_frame) return nullptr;
  return &resources.try_emplace(std::string(asked.url.href_without_fragment()), type->second).first->second;
}

void ResourceList::will_commit(Frame& frame) { by_frame_.erase(frame.id()); }

void ResourceList::did_receive_response(const Request& request, const web::ResponseHead& head) {
  Resource* resource = entry_for(request);
  if (!resource) return;
  const std::optional<url::MimeType> type = head.headers.mime_type();
  *resource = {resource->type, type ? std::string(type->essence()) : "", 0, head.status >= 400};
}

void ResourceList::did_receive_data(const Request& request, std::string_view bytes) {
  if (Resource* resource = entry_for(request)) resource->size += bytes.size();
}

}  // namespace skiff::page
