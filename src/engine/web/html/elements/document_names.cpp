#include "engine/web/html/elements/document_names.h"

#include "engine/web/dom/html_collection.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/window.h"

namespace skiff::web {

namespace {

// Every name that the document has had, so that looking up any other costs no walk.
struct SeenNames final : js::Cell {
  std::unordered_set<std::string> names;
};

// Its name and its id, as far as the document shows them; else empty.
std::array<std::string_view, 2> names_of(const Element& element) {
  const bool is_object = element.is_html("object"_atom);
  const bool is_image = element.is_html("img"_atom);
  if (!is_object && !is_image && !element.is_html("form"_atom) && !element.is_html("embed"_atom) &&
      !element.is_html("iframe"_atom))
    return {};
  const std::string_view name = element.attribute_or_empty("name"_atom);
  return {name, is_object || (is_image && !name.empty()) ? element.id() : ""};
}

}  // namespace

void note_document_name(const Element& element) {
  for (const std::string_view name : names_of(element))
    if (!name.empty()) element.document().supplement<SeenNames>().names.emplace(name);
}

std::vector<std::string> supported_names(const Document& document) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> listed{""};
  for (const Element& element : descendant_elements_of(document))
    for (const std::string_view name : names_of(element))
      if (listed.insert(name).second) names.emplace_back(name);
  return names;
}

js::Wrappable* named_item(Document& document, const std::string& name) {
  const auto* seen = document.find_supplement<SeenNames>();
  if (!seen || !seen->names.contains(name)) return nullptr;
  const auto describe = [&] {
    return LiveElements::descendants(
        document, [name](const Element& element) { return std::ranges::contains(names_of(element), name); },
        true);
  };
  HTMLCollection& named =
      cached_collection(document, concat("property ", name), describe, CollectionCache::Lifetime::WhileHeld);
  if (named.item(1)) return &named;
  const auto* frame = js::downcast<HTMLIFrameElement>(named.item(0));
  if (frame && frame->content_window()) return frame->content_window();
  return named.item(0);
}

}  // namespace skiff::web
