#pragma once

#include <variant>

#include "engine/js/callback.h"

// https://html.spec.whatwg.org/#timers
namespace skiff::web {

class GlobalScope;

using TimerHandler = std::variant<std::string, js::Callback*>;

int32_t set_timeout(GlobalScope& global, TimerHandler handler, int32_t delay_ms,
                    const std::vector<js::Local>& arguments);
int32_t set_interval(GlobalScope& global, TimerHandler handler, int32_t delay_ms,
                     const std::vector<js::Local>& arguments);
void clear_timeout(GlobalScope& global, int32_t id);
inline void clear_interval(GlobalScope& global, int32_t id) { clear_timeout(global, id); }
void queue_microtask(GlobalScope& global, js::Callback* callback);

}  // namespace skiff::web
