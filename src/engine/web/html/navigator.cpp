#include "engine/web/html/navigator.h"

#include <sched.h>

#include "engine/web/html/device.h"
#include "engine/web/html/identity.h"
#include "engine/web/html/window.h"

namespace skiff::web {

NavigatorBase::NavigatorBase(GlobalScope& global) : global_(&global) {}

std::string NavigatorBase::user_agent() {
  const std::string given = Identity::current().user_agent;
  return given.empty() ? settings.user_agent : given;
}

std::string NavigatorBase::app_version() {
  const std::string whole = user_agent();
  return whole.substr(whole.find('/') + 1);
}

std::string NavigatorBase::language() {
  const std::vector<std::string> given = Identity::current().languages;
  return given.empty() ? settings.locale : given.front();
}

bool NavigatorBase::on_line() { return !Identity::current().is_offline; }

std::string NavigatorBase::platform() {
  if (std::string given = Identity::current().platform; !given.empty()) return given;
#ifdef __aarch64__
  return "Linux aarch64";
#else
  return "Linux x86_64";
#endif
}

js::Local NavigatorBase::languages() {
  static constexpr char key = 0;
  js::Value& cached = js::Realm::current().slot(&key);
  std::vector<std::string> tags = Identity::current().languages;
  if (tags.empty()) {
    tags.push_back(settings.locale);
    if (const size_t dash = settings.locale.find('-'); dash != std::string::npos)
      tags.push_back(settings.locale.substr(0, dash));
  }
  if (std::exchange(languages_, tags) != tags || cached.empty()) cached.set(js::to_frozen_array(tags));
  return cached.get();
}

uint32_t NavigatorBase::hardware_concurrency() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}

js::Realm* NavigatorBase::home_realm() const { return global_->home_realm(); }

void NavigatorBase::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_);
  Wrappable::Trace(visitor);
}

int32_t Navigator::max_touch_points() const {
  return device_of(*global_scope().associated_document()).touch_points;
}

Navigator& navigator(Window& window) { return window.supplement<Navigator>(); }

}  // namespace skiff::web
