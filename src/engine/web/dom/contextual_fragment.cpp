#include "engine/web/dom/contextual_fragment.h"

#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/parser/markup.h"
#include "engine/web/html/scripting/script_loader.h"

namespace skiff::web {

Result<DocumentFragment*> create_contextual_fragment(const Range& range, std::string_view markup) {
  Node& start = range.start_container();
  Element* context = start.is_element() ? start.as_element() : start.parent_element();
  if (!context || (context->is_html("html"_atom) && start.document().is_html()))
    context = create_html_element(start.document(), "body"_atom);

  DocumentFragment* fragment = TRY(parse_markup(*context, markup));
  for (Element& element : descendant_elements_of(*fragment))
    if (ScriptLoader::is_script(element)) ScriptLoader::of(element).run_when_inserted();
  return fragment;
}

}  // namespace skiff::web
