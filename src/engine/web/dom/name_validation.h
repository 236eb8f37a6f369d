#pragma once

#include "base/result.h"
#include "engine/web/dom/names.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#namespaces
enum class NameContext : uint8_t { Element, Attribute };

Result<void> validate_local_name(std::string_view name, NameContext context);
bool is_valid_element_local_name(std::string_view name);
Result<QualifiedName> validate_and_extract(const std::optional<std::string>& ns, std::string_view name,
                                           NameContext context);
// https://www.w3.org/TR/xml/#NT-Name
bool is_xml_name(std::string_view name);
bool is_valid_doctype_name(std::string_view name);

}  // namespace skiff::web
