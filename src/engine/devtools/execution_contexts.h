#pragma once

#include <map>

#include "base/json.h"
#include "engine/devtools/script_list.h"
#include "engine/page/page_observer.h"

namespace skiff::page {
class Page;
}

namespace skiff::devtools {

// A realm for the life of one document.
struct ExecutionContext {
  Json describe() const;

  int id;
  std::string unique_id;
  page::Frame& frame;
  js::Persistent<js::Realm> realm;
};

// Numbers a page's realms, alike for all sessions.
class ExecutionContexts final : public page::PageObserver {
 public:
  explicit ExecutionContexts(page::Page& page);
  ~ExecutionContexts();

  const std::map<int, ExecutionContext>& all() const { return contexts_; }
  const ExecutionContext* find(int64_t id) const;
  const ExecutionContext* find(const js::Realm& realm) const;
  // Makes the realm if need be.
  const ExecutionContext& of(page::Frame& frame, int world) const;

  const ScriptList& scripts() const { return scripts_; }

  void did_compile(page::Frame& frame, const web::CompiledScript& script) override;
  void did_create_realm(page::Frame& frame, js::Realm& realm) override;
  void did_discard_realm(page::Frame& frame, js::Realm& realm) override;
  void will_leave_process(Json& state) override { state.set("lastContextId", last_id_); }
  void did_enter_process(const Json& state) override {
    last_id_ =
        static_cast<int>(std::clamp<int64_t>(state["lastContextId"].integer(), last_id_, INT32_MAX / 2));
  }

 private:
  page::Page& page_;
  std::map<int, ExecutionContext> contexts_;
  ScriptList scripts_;
  int last_id_ = 0;
};

}  // namespace skiff::devtools
