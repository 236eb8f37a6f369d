#include "engine/web/html/user_activation.h"

#include "engine/runtime/clock.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigator.h"

namespace skiff::web {
namespace {

// Chromium's.
constexpr double activation_lasts_ms = 5000;

// Absent before the first one.
std::optional<double> active_until_ms;

}  // namespace

void note_user_activation() { active_until_ms = runtime::page_time_ms() + activation_lasts_ms; }

bool has_user_activation() { return active_until_ms && runtime::page_time_ms() <= *active_until_ms; }

void forget_user_activation() { active_until_ms.reset(); }

bool UserActivation::has_been_active() { return active_until_ms.has_value(); }

UserActivation& user_activation(Navigator& navigator) {
  return navigator.global_scope().supplement<UserActivation>();
}

}  // namespace skiff::web
