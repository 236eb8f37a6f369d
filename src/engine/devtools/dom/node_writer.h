#pragma once

#include "base/json.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/web/dom/document.h"

namespace skiff::devtools {

// Deeper replies would be more than a JSON reader takes.
inline constexpr int max_described_depth = 400;

// Writes nodes as DOM.Node.
struct NodeWriter {
  Json write(web::Node& node, int depth) const;
  // Each with `depth` levels below it.
  Json write_children(web::Node& parent, int depth) const;

  page::Page& page;
  DomMirror& mirror;
  // Whether the client now has what is written, and hears of its changes.
  bool binds;
  // Whether the depth goes on into shadow trees and frames.
  bool pierces = false;
};

Json attributes_of(const web::Element& element);
inline bool is_container(const web::Node& node) {
  return node.is_element() || node.is_document() || node.is_fragment();
}
// Null unless the node is a frame's element.
web::Document* content_document_of(const web::Node& node);
// What an element holds besides children: its shadow root, its frame's document, a template's contents.
std::vector<web::Node*> inner_trees_of(const web::Node& node);

}  // namespace skiff::devtools
