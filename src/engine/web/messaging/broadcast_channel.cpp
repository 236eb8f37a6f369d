#include "engine/web/messaging/broadcast_channel.h"

#include "base/strings.h"
#include "engine/runtime/host_services.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/message_event.h"
#include "engine/web/messaging/scope_address.h"
#include "engine/web/storage/storage.h"

namespace skiff::web {
namespace {

// A channel reaches only those of its storage partition, whose name has no space.
std::string full_name(GlobalScope& global, const std::string& name) {
  return concat(storage_partition(global), ' ', name);
}

// The open channels of every thread, oldest first. Each is kept alive by its global.
class Registry {
 public:
  static Registry& get() {
    static auto& instance = *new Registry;
    return instance;
  }

  uint64_t add(BroadcastChannel& channel, GlobalScope& global) {
    const std::scoped_lock lock(mutex_);
    entries_.emplace(++last_id_, Entry{&channel, global.origin(), full_name(global, channel.name()),
                                       ScopeAddress::of(global)});
    return last_id_;
  }

  void remove(uint64_t id) {
    const std::scoped_lock lock(mutex_);
    entries_.erase(id);
  }

  void post(const url::Origin& origin, std::string_view name, SerializedValue message, uint64_t sender) {
    const auto shared = std::make_shared<const SerializedValue>(std::move(message));
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, entry] : entries_) {
      if (id == sender || entry.origin != origin || entry.name != name) continue;
      entry.address->post([this, id, shared](GlobalScope& global) {
        if (BroadcastChannel* channel = find(id))
          fire_message(*channel, *shared, global.origin().serialize());
      });
    }
  }

 private:
  struct Entry {
    BroadcastChannel* channel;
    url::Origin origin;
    std::string name;
    std::shared_ptr<ScopeAddress> address;
  };

  BroadcastChannel* find(uint64_t id) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(id);
    return found == entries_.end() ? nullptr : found->second.channel;
  }

  std::mutex mutex_;
  std::map<uint64_t, Entry> entries_;
  uint64_t last_id_ = 0;
};

}  // namespace

BroadcastChannel::BroadcastChannel(GlobalScope& global, std::string name)
    : global_(&global), name_(std::move(name)) {}

BroadcastChannel* BroadcastChannel::create(std::string name) {
  GlobalScope& global = GlobalScope::current();
  auto* channel = js::make<BroadcastChannel>(global, std::move(name));
  if (!global.is_active()) return channel;
  channel->id_ = Registry::get().add(*channel, global);
  global.on_deactivation(
      channel, [self = js::Persistent<BroadcastChannel>(channel)] { Registry::get().remove(self->id_); });
  if (!global.origin().is_opaque())
    runtime::notify_host("broadcast.listen", {{"origin", global.origin().serialize()}});
  return channel;
}

Result<void> BroadcastChannel::post_message(js::Local message) {
  if (!global_->is_active()) return {};
  if (is_closed_) return fail(DomError::InvalidState, "The channel is closed.");
  SerializedValue serialized = TRY(serialize(message));
  const url::Origin& origin = global_->origin();
  const std::string name = full_name(*global_, name_);
  if (!origin.is_opaque())
    runtime::notify_host("broadcast.post", {{"origin", origin.serialize()}, {"name", name}},
                         serialized.bytes);
  Registry::get().post(origin, name, std::move(serialized), id_);
  return {};
}

void BroadcastChannel::close() {
  is_closed_ = true;
  Registry::get().remove(id_);
  global_->forget_deactivation(this);
}

void BroadcastChannel::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_);
  EventTarget::Trace(visitor);
}

void receive_broadcast(const Json& params, std::string bytes) {
  if (const std::optional<url::Url> url = url::Url::parse(params["origin"].string()))
    Registry::get().post(url->origin(), params["name"].string(), {.bytes = std::move(bytes)}, /*sender=*/0);
}

}  // namespace skiff::web
