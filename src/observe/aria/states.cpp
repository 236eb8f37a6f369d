#include "observe/aria/states.h"

#include <algorithm>

#include "base/strings.h"
#include "observe/aria/roles.h"
#include "observe/controls.h"

namespace skiff::observe {
namespace {

bool is_native_control(const Snapshot& page, NodeIndex index) {
  switch (page[index].tag) {
    case Tag::Button:
    case Tag::Select:
    case Tag::Textarea: return true;
    case Tag::Input: return input_type(page, index) != "hidden";
    case Tag::Summary: return page[page[index].parent].tag == Tag::Details;
    case Tag::Audio:
    case Tag::Video: return page.has_attribute(index, "controls");
    default: return is_link(page, index);
  }
}

bool is_editing_host(const Snapshot& page, NodeIndex index) {
  const auto value = page.find_attribute(index, "contenteditable");
  return value && is_one_of(to_ascii_lower(*value), {"", "true", "plaintext-only"});
}

bool listens_for_presses(const Snapshot& page, NodeIndex index) {
  // These two hear the whole page's events.
  if (is_any(page[index].tag, {Tag::Html, Tag::Body})) return false;
  return std::ranges::any_of(listened_events(page, index), [](std::string_view type) {
    return is_one_of(type, {"click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"});
  });
}

}  // namespace

Interactivity interactivity_of(const Snapshot& page, const Relations& relations, NodeIndex index,
                               std::string_view role) {
  if (!is_element(page[index])) return Interactivity::None;
  if (is_native_control(page, represented_control(page, relations, index))) return Interactivity::Native;
  if (is_widget_role(role)) return Interactivity::Aria;
  if (is_editing_host(page, index)) return Interactivity::ContentEditable;
  if (listens_for_presses(page, index)) return Interactivity::Listener;
  return parse_integer(trim(page.attribute(index, "tabindex"))) >= 0 ? Interactivity::Focusable
                                                                     : Interactivity::None;
}

NodeIndex represented_control(const Snapshot& page, const Relations& relations, NodeIndex index) {
  const NodeIndex control = page[index].tag == Tag::Label ? relations.control_of(index) : no_node;
  if (control == no_node || is_visible(page[control])) return index;
  return is_one_of(input_type(page, control), {"checkbox", "radio", "file"}) ? control : index;
}

std::vector<std::string_view> listened_events(const Snapshot& page, NodeIndex index) {
  std::vector<std::string_view> types;
  for (const Listener& listener : page.listeners(index)) types.push_back(listener.type);
  std::ranges::sort(types);
  types.erase(std::ranges::unique(types).begin(), types.end());
  return types;
}

bool is_aria_true(const Snapshot& page, NodeIndex index, std::string_view attribute) {
  return equals_ignoring_case(page.attribute(index, attribute), "true");
}

bool is_disabled(const Snapshot& page, NodeIndex index) {
  return is_natively_disabled(page, index) || closest(page, index, [&](NodeIndex at) {
                                                return is_aria_true(page, at, "aria-disabled") ||
                                                       page.has_attribute(at, "inert");
                                              }) != no_node;
}

Checked checked_state(const Snapshot& page, NodeIndex index, std::string_view role) {
  const std::string_view type = input_type(page, index);
  if (type == "checkbox" && page[index].indeterminate) return Checked::Mixed;
  if (is_checkable_type(type)) return page[index].checked ? Checked::Yes : Checked::No;
  const std::string state = to_ascii_lower(page.attribute(index, "aria-checked"));
  if (state == "true") return Checked::Yes;
  if (state == "mixed") return Checked::Mixed;
  const bool is_checkable =
      is_one_of(role, {"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"});
  return is_checkable || state == "false" ? Checked::No : Checked::NotCheckable;
}

std::optional<bool> is_expanded(const Snapshot& page, NodeIndex index) {
  const NodeIndex parent = page[index].parent;
  if (page[index].tag == Tag::Summary && page[parent].tag == Tag::Details)
    return page.has_attribute(parent, "open");
  const std::string state = to_ascii_lower(page.attribute(index, "aria-expanded"));
  return is_one_of(state, {"true", "false"}) ? std::optional(state == "true") : std::nullopt;
}

std::string value_of(const Snapshot& page, NodeIndex index) {
  const std::string_view type = input_type(page, index);
  if (is_checkable_type(type) || is_button_type(type)) return {};
  if (auto value = control_value(page, index)) return std::move(*value);
  if (is_any(page[index].tag, {Tag::Meter, Tag::Progress}))
    return std::string(page.attribute(index, "value"));
  const std::string_view text = page.attribute(index, "aria-valuetext");
  return std::string(text.empty() ? page.attribute(index, "aria-valuenow") : text);
}

}  // namespace skiff::observe
