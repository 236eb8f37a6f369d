#include "engine/web/html/navigator.h"

#include <sched.h>

#include "engine/web/html/window.h"

namespace skiff::web {

NavigatorBase::NavigatorBase(GlobalScope& global) : global_(&global) {}

std::string_view NavigatorBase::app_version() {
  return std::string_view(user_agent()).substr(user_agent().find('/') + 1);
}

std::string_view NavigatorBase::platform() {
#ifdef __aarch64__
  return "Linux aarch64";
#else
  return "Linux x86_64";
#endif
}

js::Local NavigatorBase::languages() {
  static constexpr char key = 0;
  js::Value& cached = js::Realm::current().slot(&key);
  if (cached.empty()) {
    std::vector<std::string> tags{language()};
    if (const size_t dash = language().find('-'); dash != std::string::npos)
      tags.push_back(language().substr(0, dash));
    cached.set(js::to_frozen_array(tags));
  }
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

Navigator& navigator(Window& window) { return window.supplement<Navigator>(); }

}  // namespace skiff::web
