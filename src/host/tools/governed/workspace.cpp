#include "host/tools/governed/workspace.h"

#include "host/tools/governed/envelope.h"

namespace skiff::tools::governed {
namespace {

// Older ones are forgotten, and then refused as unknown.
constexpr size_t max_handles = 100000;

void begin_generation(Slot& slot) {
  ++slot.generation;
  ++slot.moves;
  slot.targets_by_node.clear();
}

}  // namespace

std::string Workspace::make_id() { return make_handle("workspace_"); }

driver::Tab* Workspace::tab_in(Slot& slot) {
  driver::Tab* tab = session.live_context() ? session.live_context()->tab_numbered(slot.number) : nullptr;
  if (!tab || tab->target() == slot.target) return tab;
  if (!std::exchange(slot.target, tab->target()).empty()) begin_generation(slot);
  slot.zoom_percent = 100;
  slot.size.reset();
  slot.diagnostics.watch(*tab);
  tab->listen([&slot](std::string_view method, const Json& params) {
    if (method == "Page.frameNavigated" && params["frame"]["id"].string() == slot.target)
      begin_generation(slot);
    if (method == "Page.navigatedWithinDocument" && params["frameId"].string() == slot.target) ++slot.moves;
    slot.diagnostics.on_event(method, params);
  });
  return tab;
}

Slot* Workspace::find_slot(const std::string& handle) {
  const auto found = std::ranges::find(slots_, handle, &Slot::handle);
  return found == slots_.end() ? nullptr : &*found;
}

std::vector<Slot*> Workspace::open_slots() {
  std::vector<Slot*> open;
  for (Slot& slot : slots_)
    if (tab_in(slot)) open.push_back(&slot);
  if (!std::ranges::contains(open, active)) active = open.empty() ? nullptr : open.back();
  return open;
}

Task<Result<Slot*>> Workspace::open_tab(Slot* slot) {
  driver::Context* context = CO_TRY(session.context());
  const driver::Tab* tab = CO_TRY(context->open_tab());
  if (!slot) slot = &slots_.emplace_back(make_handle("tab_"));
  slot->number = context->number_of(*tab);
  tab_in(*slot);
  co_return active = slot;
}

Task<std::vector<Slot*>> Workspace::adopt_popups() {
  std::vector<Slot*> added;
  driver::Context* context = session.live_context();
  if (!context) co_return added;
  co_await context->adopt_popups();
  for (const auto& [number, tab] : context->tabs()) {
    if (tab->is_closed() || std::ranges::contains(slots_, number, &Slot::number)) continue;
    added.push_back(&slots_.emplace_back(make_handle("tab_"), number));
    tab_in(*added.back());
  }
  co_return added;
}

void Workspace::remember(const std::string& handle) {
  handles_.push_back(handle);
  if (handles_.size() <= max_handles) return;
  if (const auto target = targets_.extract(handles_.front());
      target && target.mapped().generation == target.mapped().slot->generation)
    target.mapped().slot->targets_by_node.erase(target.mapped().node);
  views_.erase(handles_.front());
  handles_.pop_front();
}

std::string Workspace::handle_for(Slot& slot, int64_t node) {
  if (const auto known = slot.targets_by_node.find(node); known != slot.targets_by_node.end())
    return known->second;
  const std::string handle = slot.targets_by_node[node] = make_handle("target_");
  targets_.emplace(handle, TargetHandle{&slot, slot.generation, node});
  remember(handle);
  return handle;
}

std::string Workspace::handle_for(const ViewHandle& view) {
  const std::string handle = make_handle("view_");
  views_.emplace(handle, view);
  remember(handle);
  return handle;
}

const TargetHandle* Workspace::find_target(const std::string& handle) const {
  const auto found = targets_.find(handle);
  return found == targets_.end() ? nullptr : &found->second;
}

const ViewHandle* Workspace::find_view(const std::string& handle) const {
  const auto found = views_.find(handle);
  return found == views_.end() ? nullptr : &found->second;
}

}  // namespace skiff::tools::governed
