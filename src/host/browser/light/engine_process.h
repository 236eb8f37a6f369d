#pragma once

#include "host/browser/light/origin_grants.h"
#include "host/browser/light/services/page_services.h"
#include "host/browser/light/tab_loader.h"
#include "host/browser/light/zygote.h"
#include "host/io/stream.h"

namespace skiff::browser {

// One engine process: its channel, and the services that it calls. Whatever it sends is untrusted.
// Destroying this kills it.
class EngineProcess final : private EngineLink {
 public:
  // A navigation's response, on its way from a tab's old process to its fresh one.
  struct Handover {
    url::Url url;
    net::Response response;
    // What has been read of the body.
    std::string start;
  };

  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void on_cdp_message(std::string_view message) = 0;
    // Any notice but `log`.
    virtual void on_notice(const Json& notice) = 0;
    // If so, this process gets only the response's head, and may then leave.
    virtual bool needs_fresh_process(const url::Url& document) const = 0;
    // `state` is for the fresh process. The owner may not destroy this one here.
    virtual void on_page_left(Handover handover, Json state) = 0;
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
  size_t tab_count() const { return tenants_.size(); }
  // For a process whose only tab has left. It ends once its last requests have.
  void retire(Owner& keeper);

  Result<void> start(const Json& settings);
  // Its first tab's page begins with this document, once the CDP commands in `settings` have run.
  void enter(Handover handover, Json state, Json settings);
  void send_cdp(std::string_view message) { send(channel::Type::Cdp, 0, message); }
  void notify(std::string_view method, Json params, std::string_view bytes = {}) override;
  // Its owners then hear that it has ended.
  void end_after(io::Milliseconds delay, std::string reason);
  // False until its first message: it may still be loading.
  bool has_spoken() const { return has_spoken_; }
  const OriginGrants& grants() const { return grants_; }
  // The last top-level document that it was given.
  const std::optional<url::Url>& last_page() const { return last_page_; }
  size_t page_count() const { return page_count_; }

 private:
  struct Tenant {
    std::string id;
    Owner* owner;
    std::shared_ptr<TabLoader> loader;
    // The call that is fetching its document, or 0.
    uint32_t document_call = 0;
    // That call's response, if it is for a fresh process.
    std::optional<Handover> outgoing;
  };
  struct Fetch {
    io::Jobs::Id job = 0;
    int64_t credit = channel::stream_window_bytes;
    io::Condition credited;
  };

  void send(channel::Type type, uint32_t id, std::string_view json, std::string_view bytes = {}) override;
  void send_outcome(channel::Type type, uint32_t id, Result<Json> outcome) override;
  Tenant* find_tenant(const Json& id);
  // The first, for a request that has outlived its tab.
  Tenant& tenant(const Json& id);
  void receive(std::string_view bytes);
  Result<void> handle(channel::Message message);
  void handle_notice(Json notice, std::string_view bytes);
  Result<void> handle_call(channel::Message message);

  // engine_fetches.cpp
  Result<void> start_fetch(uint32_t id, std::string_view method, Json params, std::string body);
  void cancel_fetch(uint32_t id);
  Task<> serve_fetch(uint32_t id, Json params, std::string body);
  Task<Result<void>> offer_fresh_process(uint32_t id, Json target_id, Handover handover);
  Task<> serve_adoption(uint32_t id, Handover handover);
  void begin_document(Tenant& tab, uint32_t id);
  void grant(const url::Url& document, bool is_top_level);
  Task<> finish_fetch(uint32_t id, net::Body& body);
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
  OriginGrants grants_;
  std::optional<url::Url> last_page_;
  size_t page_count_ = 0;
  std::optional<Handover> incoming_;
  std::map<uint32_t, Fetch> fetches_;
  PageServices services_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
