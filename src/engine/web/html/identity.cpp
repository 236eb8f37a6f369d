#include "engine/web/html/identity.h"

#include <mutex>

namespace skiff::web {
namespace {

std::mutex mutex;

auto& overrides() {
  static auto& all = *new std::vector<std::pair<const void*, Identity>>;
  return all;
}

}  // namespace

Identity Identity::current() {
  const std::scoped_lock lock(mutex);
  Identity merged;
  for (const auto& [owner, each] : overrides()) {
    if (!each.user_agent.empty()) merged.user_agent = each.user_agent;
    if (!each.platform.empty()) merged.platform = each.platform;
    if (!each.languages.empty()) merged.languages = each.languages;
    merged.is_offline |= each.is_offline;
  }
  return merged;
}

void Identity::set_for(const void* owner, Identity identity) {
  forget(owner);
  const std::scoped_lock lock(mutex);
  overrides().emplace_back(owner, std::move(identity));
}

void Identity::forget(const void* owner) {
  const std::scoped_lock lock(mutex);
  std::erase_if(overrides(), [owner](const auto& entry) { return entry.first == owner; });
}

}  // namespace skiff::web
