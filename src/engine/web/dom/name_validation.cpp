#include "engine/web/dom/name_validation.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/errors.h"

namespace skiff::web {

namespace {

using namespace std::string_view_literals;

constexpr std::string_view tag_terminators = " \t\n\f\r\0/>"sv;

bool can_stand_in_tag(std::string_view name) {
  return !name.empty() && name.find_first_of(tag_terminators) == name.npos;
}

bool is_xml_name_start(char32_t c) {
  constexpr std::array<std::pair<char32_t, char32_t>, 12> ranges{{{0xC0, 0xD6},
                                                                  {0xD8, 0xF6},
                                                                  {0xF8, 0x2FF},
                                                                  {0x370, 0x37D},
                                                                  {0x37F, 0x1FFF},
                                                                  {0x200C, 0x200D},
                                                                  {0x2070, 0x218F},
                                                                  {0x2C00, 0x2FEF},
                                                                  {0x3001, 0xD7FF},
                                                                  {0xF900, 0xFDCF},
                                                                  {0xFDF0, 0xFFFD},
                                                                  {0x10000, 0xEFFFF}}};
  return is_ascii_alpha(c) || c == ':' || c == '_' ||
         std::ranges::any_of(ranges, [c](auto range) { return c >= range.first && c <= range.second; });
}

bool is_xml_name_part(char32_t c) {
  return is_xml_name_start(c) || is_ascii_digit(c) || c == '-' || c == '.' || c == 0xB7 ||
         (c >= 0x300 && c <= 0x36F) || c == 0x203F || c == 0x2040;
}

}  // namespace

bool is_valid_element_local_name(std::string_view name) {
  if (name.empty()) return false;
  if (is_ascii_alpha(name[0])) return can_stand_in_tag(name);
  const auto can_start = [](unsigned char c) { return c == ':' || c == '_' || c >= 0x80; };
  return can_start(name[0]) && std::ranges::all_of(name, [&](unsigned char c) {
           return can_start(c) || is_ascii_alphanumeric(c) || c == '-' || c == '.';
         });
}

Result<void> validate_local_name(std::string_view name, NameContext context) {
  if (context == NameContext::Element) {
    if (is_valid_element_local_name(name)) return {};
    return fail(DomError::InvalidCharacter, concat("'", name, "' is not a valid element name"));
  }
  if (can_stand_in_tag(name) && !name.contains('=')) return {};
  return fail(DomError::InvalidCharacter, concat("'", name, "' is not a valid attribute name"));
}

Result<QualifiedName> validate_and_extract(const std::optional<std::string>& ns, std::string_view name,
                                           NameContext context) {
  std::string_view prefix;
  std::string_view local = name;
  if (const size_t colon = name.find(':'); colon != name.npos) {
    prefix = name.substr(0, colon);
    local = name.substr(colon + 1);
    local = local.substr(0, local.find(':'));
    if (!can_stand_in_tag(prefix))
      return fail(DomError::InvalidCharacter, concat("'", name, "' has an invalid prefix"));
  }
  TRY(validate_local_name(local, context));

  const Atom uri = ns ? Atom(*ns) : Atom();
  if (!prefix.empty() && uri.empty()) return fail(DomError::Namespace, "a prefix needs a namespace");
  if (prefix == "xml" && uri != ns::xml())
    return fail(DomError::Namespace, "the prefix 'xml' needs the XML namespace");
  if ((name == "xmlns" || prefix == "xmlns") != (uri == ns::xmlns()))
    return fail(DomError::Namespace, "'xmlns' and the XMLNS namespace go only together");
  return QualifiedName{Atom(local), uri, Atom(prefix)};
}

bool is_xml_name(std::string_view name) {
  size_t position = 0;
  if (name.empty() || !is_xml_name_start(next_code_point(name, position))) return false;
  while (position < name.size())
    if (!is_xml_name_part(next_code_point(name, position))) return false;
  return true;
}

bool is_valid_doctype_name(std::string_view name) {
  return name.find_first_of(" \t\n\f\r\0>"sv) == name.npos;
}

}  // namespace skiff::web
