#include "engine/web/html/render_blocking.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "url/percent_encoding.h"

namespace skiff::web {

namespace {

struct RenderBlockers final : js::Cell {
  std::vector<js::Member<Element>> elements;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, elements); }
};

bool has_keyword(const Element& element, Atom name, std::string_view keyword) {
  return has_token(to_ascii_lower(element.attribute_or_empty(name)), keyword);
}

// https://html.spec.whatwg.org/#link-type-expect
bool awaits_element(const Element& link) {
  Document& document = link.document();
  const std::optional<url::Url> url = document.parse_url(link.attribute_or_empty("href"_atom));
  if (!document.parser() || !has_keyword(link, "rel"_atom, "expect") || !url ||
      !url->equals_ignoring_fragment(document.url()) || url->fragment().value_or("").empty())
    return false;
  const std::string name = url::percent_decode(url->fragment().value_or(""));
  for (const Element& element : descendant_elements_of(document))
    if (element.id() == name ||
        (element.is_html("a"_atom) && element.attribute_or_empty("name"_atom) == name))
      return !next_skipping_children(element);  // The parser may still be inside it.
  return true;
}

bool still_blocks(const Element* element) {
  return element->is_connected() && has_keyword(*element, "blocking"_atom, "render") &&
         (!element->is_html("link"_atom) || awaits_element(*element));
}

}  // namespace

bool is_render_blocked(Document& document) {
  if (document.parser() && document.is_html() && !document.body()) return true;
  auto* blockers = document.find_supplement<RenderBlockers>();
  if (!blockers) return false;
  std::erase_if(blockers->elements, [](const Element* element) { return !still_blocks(element); });
  return !blockers->elements.empty();
}

void block_rendering_if_asked(Element& element) {
  Document& document = element.document();
  if (element.is_connected() && document.is_html() && !document.body() && still_blocks(&element))
    document.supplement<RenderBlockers>().elements.emplace_back(&element);
}

void unblock_rendering(Element& element) {
  if (auto* blockers = element.document().find_supplement<RenderBlockers>())
    std::erase(blockers->elements, &element);
}

}  // namespace skiff::web
