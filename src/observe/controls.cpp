#include "observe/controls.h"

#include <array>

#include "base/strings.h"
#include "observe/nodes.h"

namespace skiff::observe {
namespace {

constexpr auto input_types = std::to_array<std::string_view>(
    {"text",   "hidden", "submit", "checkbox", "radio", "password",       "email", "search",
     "button", "number", "tel",    "url",      "date",  "datetime-local", "month", "week",
     "time",   "range",  "color",  "file",     "image", "reset"});

bool disables_child(const Snapshot& page, NodeIndex parent, NodeIndex child) {
  if (!page.has_attribute(parent, "disabled")) return false;
  if (page[parent].tag == Tag::Optgroup) return true;
  return page[parent].tag == Tag::Fieldset &&
         child != find_child(page, parent, [&](NodeIndex at) { return page[at].tag == Tag::Legend; });
}

}  // namespace

std::string_view input_type(const Snapshot& page, NodeIndex index) {
  if (page[index].tag != Tag::Input) return {};
  const std::string_view declared = page.attribute(index, "type");
  for (const std::string_view type : input_types)
    if (equals_ignoring_case(declared, type)) return type;
  return "text";
}

bool is_checkable_type(std::string_view type) { return type == "checkbox" || type == "radio"; }

bool is_button_type(std::string_view type) { return is_one_of(type, {"submit", "reset", "button", "image"}); }

std::vector<Option> select_options(const Snapshot& page, NodeIndex select) {
  std::vector<Option> options;
  for (NodeIndex index = select + 1; index < page[select].end; ++index) {
    if (page[index].tag != Tag::Option) continue;
    const std::string text = strip_and_collapse_whitespace(text_content(page, index));
    const std::string_view label = page.attribute(index, "label");
    options.push_back({.value = std::string(page.find_attribute(index, "value").value_or(text)),
                       .text = label.empty() ? text : std::string(label),
                       .selected = page[index].checked});
    index = page[index].end - 1;
  }
  return options;
}

std::optional<std::string> control_value(const Snapshot& page, NodeIndex index) {
  const Node& node = page[index];
  if (node.tag == Tag::Textarea) return node.has_value ? std::string(node.text) : text_content(page, index);
  if (node.tag == Tag::Select) {
    for (Option& option : select_options(page, index))
      if (option.selected) return std::move(option.value);
    return "";
  }
  if (node.tag != Tag::Input) return std::nullopt;
  const std::string_view type = input_type(page, index);
  if (is_checkable_type(type)) return std::string(page.find_attribute(index, "value").value_or("on"));
  const std::string_view value = node.has_value ? node.text : page.attribute(index, "value");
  return std::string(shown_attribute_value(page, index, {"value", value}));
}

std::string_view shown_attribute_value(const Snapshot& page, NodeIndex index, const Attribute& attribute) {
  const bool is_secret = attribute.name == "value" && input_type(page, index) == "password";
  return is_secret && !attribute.value.empty() ? "*****" : attribute.value;
}

std::string button_input_label(const Snapshot& page, NodeIndex input) {
  const std::string_view type = input_type(page, input);
  if (const std::string_view alt = page.attribute(input, "alt"); type == "image" && !alt.empty())
    return std::string(alt);
  if (const auto value = page.find_attribute(input, "value")) return std::string(*value);
  if (type == "reset") return "Reset";
  return type == "button" ? "" : "Submit";
}

bool is_natively_disabled(const Snapshot& page, NodeIndex index) {
  if (!is_any(page[index].tag, {Tag::Button, Tag::Input, Tag::Select, Tag::Textarea, Tag::Option,
                                Tag::Optgroup, Tag::Fieldset}))
    return false;
  if (page.has_attribute(index, "disabled")) return true;
  return closest(page, index, [&](NodeIndex child) {
           return page[child].parent != no_node && disables_child(page, page[child].parent, child);
         }) != no_node;
}

}  // namespace skiff::observe
