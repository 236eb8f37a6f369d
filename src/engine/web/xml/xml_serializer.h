#pragma once

#include <string>

#include "engine/web/dom/node.h"

// https://w3c.github.io/DOM-Parsing/#xml-serialization
namespace skiff::web {

std::string serialize_xml(const Node& node);
std::string serialize_xml_children(const Node& node);
std::string escape_xml(std::string_view text, bool in_attribute);

class XMLSerializer final : public js::Wrappable {
  SKIFF_INTERFACE(XMLSerializer);

 public:
  static XMLSerializer* create() { return js::make<XMLSerializer>(); }

  static std::string serialize_to_string(const Node& root) { return serialize_xml(root); }
};

}  // namespace skiff::web
