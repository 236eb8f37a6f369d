#include "host/tools/governed/envelope.h"

#include "base/strings.h"
#include "host/io/fd.h"
#include "host/tools/text.h"

namespace skiff::tools::governed {
namespace {

constexpr size_t max_summary_characters = 500;
constexpr std::string_view observe_again = "Observe again with browser_inspect or browser_find.";
constexpr std::string_view look_first = "Observe the page to learn what happened before you act again.";
constexpr std::string_view explain_policy = "Call policy_explain to see what is allowed.";
constexpr std::string_view list_tabs = "List the tabs with browser_tabs.";

struct Reason {
  std::string_view name;
  std::string_view summary;
  std::string_view next_step;
  Status status = Status::Failed;
};

constexpr auto reasons = std::to_array<Reason>({
    {"invalid_input", "The arguments are not valid.", "Correct the argument that facts.detail names."},
    {"no_tab", "No tab is open.", "Open a page with browser_navigate."},
    {"ambiguous_tab", "Several tabs are open, and the call names none.", list_tabs},
    {"tab_unavailable", "That tab is closed, has crashed or is unknown.",
     "List the tabs, or load a page into it with browser_navigate."},
    {"handle_on_other_tab", "A handle belongs to another tab.",
     "Leave `tab` out, and use handles of one tab."},
    {"stale_target", "That target is stale.", observe_again},
    {"stale_view", "That view or image is stale.", "Take a new screenshot."},
    {"outside_image", "That place is outside the view's image.",
     "Use coordinates within the screenshot's width and height."},
    {"selector_no_match", "No visible control matches the selector.", observe_again},
    {"selector_ambiguous", "Several visible controls match the selector.",
     "Use a target from facts.candidates, or add `role` or `exact`."},
    {"not_visible", "It is hidden, covered or out of view.", "Take a screenshot to see what is in the way."},
    {"disabled", "It is disabled.", "Observe the page for what it is waiting on."},
    {"read_only", "The field is read-only.", ""},
    {"not_editable", "It does not take that kind of input.", observe_again},
    {"dialog_open", "A dialog blocks the page.", "Answer it with browser_dialog."},
    {"no_dialog", "No dialog is open that takes this answer.", ""},
    {"no_history", "There is no page to go to.", ""},
    {"no_recording", "There is no recording for that.", ""},
    {"browser_disconnected", "The browser is not connected.",
     "Open a page with browser_navigate, which starts or reaches it again."},
    {"deadline", "The time ran out before anything was sent.", "Allow more time with timeout_ms."},
    {"browser_error", "The browser refused; facts.detail says why.", ""},
    {"navigation_failed", "The page did not load; facts.detail says why.", ""},
    {"beforeunload_prompt", "The page asked to stay, because it may hold unsaved work.",
     "Ask the user before you pass beforeunload: discard."},
    {"condition_unmet", "The condition was not met in time.", "Observe the page."},
    {"expectation_unmet", "The action was done, but what was expected did not follow.", look_first},
    {"field_value_rejected", "Nothing was filled, because of what facts.problems lists.",
     "Correct those fields; browser_inspect shows their options."},
    {"fields_reverted", "The page undid a value, so nothing was submitted.", look_first},
    {"form_invalid", "The fields were filled, but the form's own checks kept it from being submitted.",
     "Inspect the form for a field that is missing or wrong."},
    {"upload_refused", "The page did not take the files.", observe_again},
    {"credential_handoff", "That field takes a credential, which is for the user to enter.",
     "Ask the user to enter it in the visible browser, and go on when they have.", Status::AttentionRequired},
    {"host_denied", "Policy does not allow this host.", explain_policy, Status::Blocked},
    {"capability_denied", "Policy does not allow this kind of call here.", explain_policy, Status::Blocked},
    {"protected_host", "Policy protects this host from all use.", explain_policy, Status::Blocked},
    {"tab_close_denied", "Policy does not allow closing tabs.", explain_policy, Status::Blocked},
    {"channel_denied", "Policy does not allow browser work over MCP.", explain_policy, Status::Blocked},
    {"tab_held", "This tab is held, because it landed where policy does not allow.",
     "Navigate it to an allowed URL, or close it.", Status::Blocked},
    {"invalid_authority", "The policy file is invalid, so all browser work is blocked.",
     "Ask the user to run `skiff policy validate` on it.", Status::Blocked},
    {"audit_unavailable", "The audit log cannot be written, and policy requires it.",
     "Ask the user to make it writable.", Status::Blocked},
    {"cancelled", "The call was cancelled.", look_first, Status::Cancelled},
    {"timeout", "The time ran out after the action was sent, so its effect is unknown.", look_first,
     Status::Unknown},
    {"lost_reply", "The browser did not confirm the action, so its effect is unknown.", look_first,
     Status::Unknown},
    {"script_exception", "The script threw, and may have changed the page first.", look_first,
     Status::Unknown},
});

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array names{"succeeded", "failed", "blocked", "attention_required", "cancelled", "unknown"};
  return names.at(std::to_underlying(status));
}

std::string_view name_of(Effect effect) {
  constexpr std::array names{"none", "applied", "partial", "unknown"};
  return names.at(std::to_underlying(effect));
}

void Envelope::refuse(std::string_view reason, std::string own_summary) {
  const Reason& known = *std::ranges::find(reasons, reason, &Reason::name);
  status = known.status;
  if (status == Status::Unknown) effect = Effect::Unknown;
  summary = own_summary.empty() ? std::string(known.summary) : std::move(own_summary);
  facts.set("reason", reason);
  next_steps = known.next_step.empty() ? Json::array() : Json::Array{known.next_step};
}

Json Envelope::to_json() const {
  Json json{{"invocation", invocation},
            {"status", name_of(status)},
            {"effect", name_of(effect)},
            {"readiness", readiness},
            {"repeat_safe", effect == Effect::None && status != Status::AttentionRequired},
            {"summary", first_characters(summary, max_summary_characters)},
            {"facts", facts},
            {"next_steps", next_steps}};
  if (is_audit_unconfirmed) json.set("history_storage", "unconfirmed");
  return json;
}

ToolResult Envelope::to_result() const {
  const Json json = to_json();
  std::string text = json["summary"].string();
  for (const Json& step : next_steps.items()) text += "\nNext: " + step.string();
  return {concat(text, '\n', json.dump()), images, json, status != Status::Succeeded};
}

std::unexpected<Error> refusal(std::string_view reason, std::string summary) {
  return fail(ErrorKind{reason}, std::move(summary));
}

bool is_refusal(const Error& error) { return std::ranges::contains(reasons, error.kind.name, &Reason::name); }

std::string make_handle(std::string_view prefix) {
  constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz234567";
  const std::string digits = io::random_hex(8);
  std::string handle(prefix);
  for (size_t i = 0; i < digits.size(); i += 2)
    handle +=
        alphabet[((hex_digit_value(digits[i]) * 16) + hex_digit_value(digits[i + 1])) % alphabet.size()];
  return handle;
}

}  // namespace skiff::tools::governed
