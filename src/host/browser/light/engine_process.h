#pragma once

#include "host/browser/light/services/page_services.h"
#include "host/browser/light/tab_loader.h"
#include "host/browser/light/zygote.h"
#include "host/io/stream.h"

namespace skiff::browser {

// One engine process: its channel, and the services that it calls. Whatever it sends is untrusted.
// Destroying this kills it.
class EngineProcess final : private EngineLink {
 public:
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void on_cdp_message(std::string_view message) = 0;
    // Any notice but `log`.
    virtual void on_notice(const Json& notice) = 0;
    // Comes from the loop, so the owner may destroy the process.
    virtual void on_process_ended(const std::string& reason) = 0;
  };

  // `session_storage` is the one that `resources` names.
  EngineProcess(Zygote& zygote, std::shared_ptr<store::LocalStorage> session_storage,
                const PageServices::Resources& resources)
      : zygote_(zygote),
        session_storage_(std::move(session_storage)),
        permissions_(resources.context.permissions),
        services_(*this, resources) {}
  EngineProcess(const EngineProcess&) = delete;
  EngineProcess& operator=(const EngineProcess&) = delete;
  ~EngineProcess() { zygote_.kill(child_); }

  // It holds one tab's page, and those of the popups that can reach it. It must have one whenever the loop
  // runs.
  void add_tab(const std::string& id, Owner& owner, std::shared_ptr<TabLoader> loader);
  void remove_tab(const std::string& id);

  Result<void> start(const Json& settings);
  void send_cdp(std::string_view message) { send(channel::Type::Cdp, 0, message); }
  void notify(std::string_view method, Json params, std::string_view bytes = {}) override;
  // Its owners then hear that it has ended.
  void end_after(io::Milliseconds delay, std::string reason);
  // False until its first message: it may still be loading.
  bool has_spoken() const { return has_spoken_; }

 private:
  struct Tenant {
    std::string id;
    Owner* owner;
    std::shared_ptr<TabLoader> loader;
  };
  struct Fetch {
    io::Jobs::Id job = 0;
    int64_t credit = channel::stream_window_bytes;
    io::Condition credited;
  };

  void send(channel::Type type, uint32_t id, std::string_view json, std::string_view bytes = {}) override;
  void send_outcome(channel::Type type, uint32_t id, Result<Json> outcome) override;
  // The first, for an id that is not one of theirs.
  const Tenant& tenant(const Json& id) const;
  void receive(std::string_view bytes);
  Result<void> handle(channel::Message message);
  void handle_notice(const Json& notice, std::string_view bytes);
  Result<void> handle_call(channel::Message message);
  Task<> serve_fetch(uint32_t id, Json params, std::string body);
  Task<Result<void>> stream_body(uint32_t id, net::Body& body);

  Zygote& zygote_;
  std::shared_ptr<store::LocalStorage> session_storage_;
  const Permissions& permissions_;
  std::vector<Tenant> tenants_;
  Zygote::ChildId child_ = 0;
  std::unique_ptr<io::Stream> stream_;
  channel::Decoder decoder_;
  io::Timer ending_;
  bool has_spoken_ = false;
  std::map<uint32_t, Fetch> fetches_;
  PageServices services_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
