#include "engine/devtools/execution_contexts.h"

#include "base/strings.h"
#include "engine/page/page.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {

Json ExecutionContext::describe() const {
  const bool is_default = realm->world() == 0;
  const url::Origin& origin = frame.window().origin();
  return {
      {"id", id},
      {"origin", origin.is_opaque() ? "://" : origin.serialize()},
      {"name", frame.page().name_of_world(realm->world())},
      {"uniqueId", unique_id},
      {"auxData",
       {{"isDefault", is_default}, {"type", is_default ? "default" : "isolated"}, {"frameId", frame.id()}}}};
}

ExecutionContexts::ExecutionContexts(page::Page& page) : page_(page) {
  page.add_observer(*this);
  did_create_realm(page.main_frame(), page.main_frame().window().main_realm());
}

ExecutionContexts::~ExecutionContexts() { page_.remove_observer(*this); }

const ExecutionContext* ExecutionContexts::find(int64_t id) const {
  const auto found = std::in_range<int>(id) ? contexts_.find(static_cast<int>(id)) : contexts_.end();
  return found == contexts_.end() ? nullptr : &found->second;
}

const ExecutionContext* ExecutionContexts::find(const js::Realm& realm) const {
  for (const auto& [id, context] : contexts_)
    if (context.realm == &realm) return &context;
  return nullptr;
}

const ExecutionContext& ExecutionContexts::of(page::Frame& frame, int world) const {
  frame.announce_initial_realm();
  return *find(frame.window().realm_in(world));
}

void ExecutionContexts::did_compile(page::Frame&, const web::CompiledScript& script) {
  if (const ExecutionContext* context = find(js::Realm::current())) scripts_.add(script, context->id);
}

void ExecutionContexts::did_create_realm(page::Frame& frame, js::Realm& realm) {
  const int id = ++last_id_;
  contexts_.emplace(id, ExecutionContext{id, concat(frame.loader_id(), '.', id), frame, &realm});
}

void ExecutionContexts::did_discard_realm(page::Frame&, js::Realm& realm) {
  std::erase_if(contexts_, [&realm](const auto& entry) { return entry.second.realm == &realm; });
}

}  // namespace skiff::devtools
