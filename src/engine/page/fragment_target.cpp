#include "engine/page/fragment_target.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/layout/queries.h"
#include "url/percent_encoding.h"

namespace skiff::page {
namespace {

struct Target final : js::Cell {
  js::Member<web::Element> element;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, element); }
};

web::Element* find_indicated(web::Document& document, std::string_view name) {
  if (name.empty()) return nullptr;
  if (web::Element* element = document.get_element_by_id(name)) return element;
  for (web::Element& element : web::descendant_elements_of(document))
    if (element.is_html("a"_atom) && element.attribute_or_empty("name"_atom) == name) return &element;
  return nullptr;
}

}  // namespace

void show_fragment_target(web::Document& document) {
  const std::string_view fragment = document.url().fragment().value_or("");
  web::Element* element = find_indicated(document, fragment);
  if (!element) element = find_indicated(document, decode_utf8(url::percent_decode(fragment)));

  js::Member<web::Element>& target = document.supplement<Target>().element;
  if (target) target->set_state(web::ElementState::Target, false);
  target = element;
  if (target) {
    target->set_state(web::ElementState::Target, true);
    web::layout::scroll_to_anchor(*target);
  } else if (document.url().fragment() && (fragment.empty() || equals_ignoring_case(fragment, "top"))) {
    web::layout::scroll_to(document, {});
  }
}

}  // namespace skiff::page
