#include "engine/web/html/elements/html_meta_element.h"

#include "base/strings.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/navigate.h"

namespace skiff::web {

void HTMLMetaElement::post_connection() {
  const std::string* content = attribute("content"_atom);
  if (!content || !is_in_document_tree() || !document().window()) return;
  if (equals_ignoring_case(attribute_or_empty("name"_atom), "referrer"))
    set_referrer_policy(document().global_scope(), to_ascii_lower(*content));
  if (equals_ignoring_case(attribute_or_empty("http-equiv"_atom), "refresh"))
    schedule_refresh(document(), *content);
  if (equals_ignoring_case(attribute_or_empty("http-equiv"_atom), "content-security-policy"))
    csp::add_policy_of(*this);
}

}  // namespace skiff::web
