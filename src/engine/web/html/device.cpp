#include "engine/web/html/device.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/element.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/navigable.h"

namespace skiff::web {
namespace {

// What a phone gives a page that was made for desktops.
constexpr double desktop_width = 980;
constexpr double max_layout_width = 10000;

std::optional<std::string_view> meta_content(const Document& document, std::string_view name) {
  Element* head = find_descendant(const_cast<Document&>(document), "head"_atom);
  std::optional<std::string_view> content;
  for (const Node* node = head ? head->first_child() : nullptr; node; node = node->next_sibling()) {
    const Element* meta = node->is_element() ? node->as_element() : nullptr;
    if (meta && meta->is_html("meta"_atom) &&
        equals_ignoring_case(meta->attribute_or_empty("name"_atom), name))
      content = meta->attribute_or_empty("content"_atom);
  }
  return content;
}

// https://drafts.csswg.org/css-viewport/#viewport-meta
double layout_width(const Document& document, double device_width) {
  const std::string directives =
      replace_all(to_ascii_lower(meta_content(document, "viewport").value_or("")), ";", ",");
  double width = 0;
  for (const std::string_view directive : split(directives, ',')) {
    const size_t equals = directive.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view name = trim(directive.substr(0, equals));
    const std::string value(trim(directive.substr(equals + 1)));
    const double number = std::strtod(value.c_str(), nullptr);
    if (name == "width") width = std::max(width, value == "device-width" ? device_width : number);
    if (name == "initial-scale" && number > 0) width = std::max(width, device_width / number);
  }
  return width >= 1 ? std::min(width, max_layout_width) : desktop_width;
}

}  // namespace

DevicePtr emulated_device_of(const Document& document) {
  const Navigable* frame = navigable_of(document);
  return frame ? frame->device() : nullptr;
}

const Device& or_default(const DevicePtr& device) {
  static auto& plain = *new Device;
  // The zygote makes it before the host has said how large a window is.
  plain.width = plain.screen_width = settings.viewport_width;
  plain.height = plain.screen_height = settings.viewport_height;
  return device ? *device : plain;
}

double text_scale(const Document& document) {
  const DevicePtr device = emulated_device_of(document);
  return device && device->text_scale != 1 && meta_content(document, "text-scale") == "scale"
             ? device->text_scale
             : 1;
}

double page_scale(const Document& document) {
  const Device& device = device_of(document);
  if (!device.is_mobile || navigable_of(document)->parent()) return 1;
  return device.width / layout_width(document, device.width);
}

}  // namespace skiff::web
