#pragma once

#include "engine/web/html/global_scope.h"

namespace skiff::web {

// Queues a step of loading a document. It needs no context of its own, so none is made for an empty one.
inline void queue_loading_task(GlobalScope& global, runtime::Task task) {
  if (global.main_realm().has_context()) return global.queue_task(std::move(task));
  runtime::EventLoop::current().post(
      [scope = js::Persistent<GlobalScope>(&global), task = std::move(task)] mutable {
        if (!scope->is_active()) return;
        std::optional<js::RealmScope> realm;
        if (scope->main_realm().has_context()) realm.emplace(scope->main_realm());
        task();
      });
}

}  // namespace skiff::web
