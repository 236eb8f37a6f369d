#include "base/strings.h"
#include "engine/devtools/network/domains.h"
#include "engine/page/page.h"
#include "engine/web/html/identity.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

// What `navigator` says of the overrides that the host applies to requests.
class IdentityOverrides final : public Domain {
 public:
  using Domain::Domain;
  ~IdentityOverrides() override {
    const bool was_offline = web::Identity::current().is_offline;
    web::Identity::forget(this);
    announce_change(was_offline);
  }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    if (method == "disable") {
      set_offline(false);
      return std::nullopt;
    }
    return dispatch(method, command,
                    {{"setUserAgentOverride", &IdentityOverrides::set_user_agent},
                     {"emulateNetworkConditions", &IdentityOverrides::set_connection},
                     {"overrideNetworkState", &IdentityOverrides::set_connection}});
  }

 private:
  Outcome set_user_agent(const Command& command) {
    own_.user_agent = TRY(command.string("userAgent"));
    own_.platform = command.params["platform"].string();
    own_.languages.clear();
    for (const std::string_view tag : split(command.params["acceptLanguage"].string(), ','))
      if (!trim(tag).empty()) own_.languages.emplace_back(trim(tag));
    web::Identity::set_for(this, own_);
    return {};
  }

  Outcome set_connection(const Command& command) {
    set_offline(TRY(command.boolean("offline")));
    return {};
  }

  void set_offline(bool is_offline) {
    if (std::exchange(own_.is_offline, is_offline) == is_offline) return;
    const bool was_offline = web::Identity::current().is_offline;
    web::Identity::set_for(this, own_);
    announce_change(was_offline);
  }

  static void announce_change(bool was_offline) {
    if (web::Identity::current().is_offline == was_offline) return;
    for (const page::Page* each : page::Page::open_pages())
      for (const page::Frame* frame : each->frames())
        frame->window().queue_task([&window = frame->window(), was_offline] {
          web::fire_event(window, was_offline ? "online"_atom : "offline"_atom);
        });
  }

  web::Identity own_;
};

}  // namespace

std::unique_ptr<Domain> make_identity_overrides(Session& session) {
  return std::make_unique<IdentityOverrides>(session);
}

}  // namespace skiff::devtools
