#include "engine/web/html/elements/document_accessors.h"

#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/keyword_attributes.h"

namespace skiff::web {

namespace {

Element* svg_root(const Document& document) {
  Element* root = document.document_element();
  return root && root->is(ns::svg(), "svg"_atom) ? root : nullptr;
}

Element* title_element(const Document& document) {
  const Element* svg = svg_root(document);
  if (!svg) return find_descendant(document, "title"_atom);
  for (Element& child : child_elements_of(*svg))
    if (child.is(ns::svg(), "title"_atom)) return &child;
  return nullptr;
}

HTMLCollection& filtered(Document& document, std::string_view key, bool (*filter)(const Element&)) {
  return cached_collection(document, key, [&] { return LiveElements::descendants(document, filter, true); });
}

}  // namespace

std::string title(const Document& document) {
  const Element* element = title_element(document);
  return element ? strip_and_collapse_whitespace(element->child_text()) : "";
}

void set_title(Document& document, std::string title) {
  Element* root = document.document_element();
  if (!root || (!root->is_html_element() && !svg_root(document))) return;
  Element* element = title_element(document);
  if (!element) {
    Element* parent = root->is_html_element() ? document.head() : root;
    if (!parent) return;
    element = create_element(document, {"title"_atom, root->ns()}, CreatedBy::Script);
    parent->insert_node(*element, parent == root ? root->first_child() : nullptr);
  }
  element->replace_all_with_text(std::move(title));
}

std::string_view dir(const Document& document) {
  const Element* html = find_child(document, "html"_atom);
  return html ? dir(*html) : "";
}

void set_dir(Document& document, std::string value) {
  if (Element* html = find_child(document, "html"_atom)) set_dir(*html, std::move(value));
}

Result<void> set_body(Document& document, Element* body) {
  if (!body || (!body->is_html("body"_atom) && !body->is_html("frameset"_atom)))
    return fail(DomError::HierarchyRequest, "the body must be a body or frameset element");
  Element* root = document.document_element();
  if (!root) return fail(DomError::HierarchyRequest, "the document has no element");
  Element* old = document.body();
  if (old != body) TRY(old ? root->replace_child(*body, *old) : root->append_child(*body));
  return {};
}

HTMLCollection& links(Document& document) {
  return filtered(document, "links", [](const Element& element) {
    return (element.is_html("a"_atom) || element.is_html("area"_atom)) && element.has_attribute("href"_atom);
  });
}

HTMLCollection& anchors(Document& document) {
  return filtered(document, "anchors", [](const Element& element) {
    return element.is_html("a"_atom) && element.has_attribute("name"_atom);
  });
}

// The standard keeps it empty.
HTMLCollection& applets(Document& document) {
  return filtered(document, "applets", [](const Element&) { return false; });
}

NodeList& get_elements_by_name(Document& document, const std::string& name) {
  const auto describe = [&] {
    auto filter = [name](const Element& element) {
      const std::string* value = element.attribute("name"_atom);
      return value && *value == name && element.is_html_element();
    };
    return LiveElements::descendants(document, std::move(filter), true);
  };
  return cached_collection<LiveNodeList>(document, concat("name ", name), describe,
                                         CollectionCache::Lifetime::WhileHeld);
}

std::string_view body_attribute(const Document& document, Atom name) {
  const Element* body = document.body();
  return body && body->is_html("body"_atom) ? body->attribute_or_empty(name) : "";
}

void set_body_attribute(Document& document, Atom name, std::string value) {
  if (Element* body = document.body(); body && body->is_html("body"_atom))
    body->set_attribute(name, std::move(value));
}

}  // namespace skiff::web
