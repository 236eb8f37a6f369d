#include "engine/web/css/cssom/css_style_declaration.h"

#include "base/strings.h"

namespace skiff::web {
namespace {

// Nothing unless it spells a property: backgroundColor, background-color, webkitTransform, cssFloat.
std::optional<std::string> property_named_by(std::string_view attribute) {
  if (attribute == "cssFloat") return "float";
  const bool is_dashed = attribute.contains('-');
  std::string name = attribute.starts_with("webkit") && !is_dashed ? "-" : "";
  for (const char c : attribute) {
    if (is_ascii_upper(c) && is_dashed) return std::nullopt;
    if (is_ascii_upper(c)) name += '-';
    name += to_ascii_lower(c);
  }
  return !css::is_custom_property(name) && css::is_known_property(name) ? std::optional(name) : std::nullopt;
}

std::string to_camel_case(std::string_view name) {
  std::string camel;
  for (const std::string_view word : split(name, '-'))
    if (!word.empty()) camel += concat(camel.empty() ? word[0] : to_ascii_upper(word[0]), word.substr(1));
  return camel;
}

}  // namespace

Result<void> CSSStyleDeclaration::set_css_text(std::string_view text) {
  TRY(check_writable());
  block() = css::DeclarationBlock::parse(text, is_quirks());
  did_change();
  return {};
}

std::string CSSStyleDeclaration::item(uint32_t index) {
  return index < length() ? std::string(block().declarations()[index].name()) : "";
}

Result<void> CSSStyleDeclaration::set_property(std::string_view name, std::string_view value,
                                               std::string_view priority) {
  TRY(check_writable());
  const bool is_important = equals_ignoring_case(priority, "important");
  if (!value.empty() && !is_important && !priority.empty()) return {};
  if (value.empty() ? block().remove(name) : block().set(name, value, is_important, is_quirks()))
    did_change();
  return {};
}

Result<std::string> CSSStyleDeclaration::remove_property(std::string_view name) {
  std::string old_value = get_property_value(name);
  TRY(set_property(name, ""));
  return old_value;
}

std::vector<std::string> CSSStyleDeclaration::supported_names() {
  std::vector<std::string> names;
  for (size_t i = 0; i < css::longhand_count; ++i)
    names.push_back(to_camel_case(name_of(static_cast<css::Property>(i))));
  for (const css::Shorthand& shorthand : css::all_shorthands())
    names.push_back(to_camel_case(shorthand.name));
  std::ranges::sort(names);
  return names;
}

std::optional<std::string> CSSStyleDeclaration::named_item(std::string_view name) {
  return property_named_by(name).transform(
      [this](const std::string& property) { return get_property_value(property); });
}

Result<void> CSSStyleDeclaration::set_named_item(std::string_view name, std::string_view value) {
  return set_property(property_named_by(name).value_or(""), value);
}

}  // namespace skiff::web
