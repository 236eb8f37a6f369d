#include "host/tools/governed/call.h"

#include "base/strings.h"
#include "host/tools/governed/conditions.h"

namespace skiff::tools::governed {
namespace {

constexpr io::Milliseconds visual_settle_time = 1000;

bool reads_by_name(const Json& source) {
  return std::ranges::any_of(source.members(),
                             [](const Json::Member& member) {
                               return member.first.ends_with("selector") || member.first == "expect";
                             }) ||
         std::ranges::any_of(source["fields"].items(), reads_by_name);
}

}  // namespace

const Policy& Call::policy() const {
  static const Policy unrestricted;
  return authority ? *authority : unrestricted;
}

std::unexpected<Error> Call::stale(std::string_view how) {
  envelope.facts.set("stale", how);
  return refusal("stale_target");
}

Result<Slot*> Call::slot_of_handles(const Json& source, Slot* implied) {
  for (const auto& [key, value] : source.members()) {
    Slot* owner = nullptr;
    if (key == "view") {
      const ViewHandle* view = workspace.find_view(value.string());
      if (!view) return refusal("stale_view");
      owner = view->slot;
    } else if (key == "root" || key.ends_with("target")) {
      const TargetHandle* target = workspace.find_target(value.string());
      if (!target) return stale("unknown");
      owner = target->slot;
    }
    if (owner && implied && owner != implied) return refusal("handle_on_other_tab");
    if (owner) implied = owner;
  }
  for (const Json& field : source["fields"].items()) implied = TRY(slot_of_handles(field, implied));
  return implied;
}

Result<Slot*> Call::choose_slot() {
  Slot* named = workspace.find_slot(arguments["tab"].string());
  if (!named && arguments.contains("tab")) return refusal("tab_unavailable");
  named = TRY(slot_of_handles(arguments, named));
  if (named) return named;
  const std::vector<Slot*> open = workspace.open_slots();
  if (open.size() == 1) return open.front();
  return refusal(open.empty() ? "no_tab" : "ambiguous_tab");
}

void Call::bind(Slot& chosen) {
  slot = &chosen;
  tab = workspace.tab_in(chosen);
  generation = chosen.generation;
  envelope.facts.set("tab", chosen.handle);
}

Result<void> Call::admit(const Verdict& given) {
  // A denial that was only observed must still reach the log.
  if (verdict.reason.empty() || given.stops_call()) verdict = given;
  if (!given.stops_call()) return {};
  envelope.facts.set("denial_id", given.denial_id);
  return refusal(given.reason);
}

Result<void> Call::admit_at(const std::string& at_host) {
  host = at_host;
  return needs == 0 ? Result<void>() : admit(policy().decide(at_host, needs));
}

Task<Result<driver::Tab*>> Call::enter(unsigned capabilities, bool despite_dialog) {
  needs = capabilities | (reads_by_name(arguments) ? Read : 0);
  if (workspace.session.has_lost_browser()) co_return refusal("browser_disconnected");
  bind(*CO_UNWRAP(choose_slot()));
  if (!tab && arguments.dump().contains("\"target_")) co_return stale("tab_closed");
  if (!tab) co_return refusal(arguments.contains("view") ? "stale_view" : "tab_unavailable");
  if (slot->is_held && needs != 0) co_return refusal("tab_held");
  CO_UNWRAP(admit_at(co_await host_shown_in(*tab)));
  if (tab->dialog() && !despite_dialog) co_return refusal("dialog_open");
  if (!arguments["visual_settle"].boolean()) co_return tab;

  CO_TRY(wait_until_still(*tab, io::Deadline(std::min(visual_settle_time, deadline.remaining() / 2))));
  // The page may have moved on meanwhile.
  if (std::exchange(generation, slot->generation) != slot->generation)
    CO_UNWRAP(admit_at(co_await host_shown_in(*tab)));
  co_return tab;
}

void Call::succeed(Effect effect, std::string_view sentence) {
  envelope.effect = effect;
  envelope.summary = concat(sentence, host && !host->empty() ? " on " + *host : "", ".");
}

}  // namespace skiff::tools::governed
