#include "host/browser/light/services/lock_table.h"

#include <set>

#include "base/strings.h"

namespace skiff::browser {
namespace {

constexpr size_t max_requests = 100000;

void tell(LockTable::Call call, std::string_view news) {
  call.link->send(channel::Type::Data, call.id, {}, news);
}

}  // namespace

Result<bool> LockTable::request(Call call, const std::string& name, bool is_shared, std::string_view note) {
  if (names_.size() >= max_requests) return fail("too many locks are held or awaited");
  if (!names_.emplace(call, name).second) return fail("the call is already open");
  Queue& queue = queues_[name];
  const bool is_free = queue.empty() || (is_shared && queue.back().is_granted && queue.back().is_shared);
  if (!is_free && !note.empty())
    for (const Request& holder : queue)
      if (holder.is_granted) tell(holder.call, concat("note ", note));
  queue.push_back({call, is_shared, is_free});
  return is_free;
}

void LockTable::decline(Call call) {
  const auto name = names_.find(call);
  if (name == names_.end()) return;
  for (const Request& request : queues_[name->second])
    if (!request.is_granted) tell(request.call, "declined");
}

bool LockTable::release(Call call) {
  const auto name = names_.extract(call);
  if (!name) return false;
  std::erase_if(queues_[name.mapped()], [call](const Request& request) { return request.call == call; });
  grant_waiting(name.mapped());
  return true;
}

void LockTable::release_all(EngineLink& link) {
  std::set<std::string> freed;
  for (const auto& [call, name] : names_)
    if (call.link == &link) freed.insert(name);
  std::erase_if(names_, [&link](const auto& entry) { return entry.first.link == &link; });
  for (const std::string& name : freed) {
    std::erase_if(queues_[name], [&link](const Request& request) { return request.call.link == &link; });
    grant_waiting(name);
  }
}

void LockTable::grant_waiting(const std::string& name) {
  Queue& queue = queues_[name];
  for (Request& request : queue) {
    if (&request != &queue.front() && !(request.is_shared && queue.front().is_shared)) break;
    if (!std::exchange(request.is_granted, true)) tell(request.call, "granted");
  }
  if (queue.empty()) queues_.erase(name);
}

}  // namespace skiff::browser
