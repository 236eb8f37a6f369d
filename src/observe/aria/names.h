#pragma once

#include <string>

#include "observe/aria/relations.h"

namespace skiff::observe {

enum class NameSource : uint8_t { Other, Content, Label };

struct Name {
  std::string text;
  // Content means that the name says all that the element's children do.
  NameSource source = NameSource::Other;
};

// https://w3c.github.io/accname/ with
// https://w3c.github.io/html-aam/#accessible-name-and-description-computation. A document's name is its
// title. `from_content` lets the children name an element that nothing else does.
Name accessible_name(const Snapshot& page, const Relations& relations, NodeIndex index, bool from_content);

// The rendered text under a node, on one line.
std::string visible_text(const Snapshot& page, NodeIndex index);

}  // namespace skiff::observe
