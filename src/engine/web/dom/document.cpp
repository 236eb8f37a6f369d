#include "engine/web/dom/document.h"

#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/event.h"
#include "engine/web/dom/id_map.h"
#include "engine/web/dom/mutation_listener.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

namespace {

uint64_t next_version() {
  static uint64_t last = 0;
  return ++last;
}

}  // namespace

Document::Document(GlobalScope& global, Kind kind)
    : Node(this, NodeType::Document),
      global_(&global),
      content_type_(kind == Kind::Html ? "text/html" : "application/xml"),
      tree_version_(next_version()),
      attribute_version_(next_version()),
      kind_(kind) {}

Document* Document::create() {
  GlobalScope& global = GlobalScope::current();
  auto* document = js::make<Document>(global, Kind::Xml);
  document->set_origin(global.origin());
  return document;
}

void Document::set_url(url::Url url) {
  url_ = std::move(url);
  update_base_url();
}

void Document::set_about_base_url(std::optional<url::Url> url) {
  about_base_url_ = std::move(url);
  update_base_url();
}

// https://html.spec.whatwg.org/#set-the-frozen-base-url
void Document::update_base_url() {
  base_element_url_.reset();
  for (const Element& element : descendant_elements_of(*this)) {
    const std::string* href = element.is_html("base"_atom) ? element.attribute("href"_atom) : nullptr;
    if (!href) continue;
    std::optional<url::Url> url = parse_url(*href);
    if (url && url->scheme() != "data" && url->scheme() != "javascript" &&
        (!window_ || csp::check_url(*global_, "base-uri", *url)))
      base_element_url_ = std::move(url);
    return;
  }
}

std::optional<url::Url> Document::parse_url(std::string_view text) const {
  return url::Url::parse(text, &base_url(), url::Encoding::for_label(encoding_).value_or(url::Encoding()));
}

DocumentType* Document::doctype() const {
  for (Node& child : children_of(*this))
    if (child.is_doctype()) return static_cast<DocumentType*>(&child);
  return nullptr;
}

Element* Document::document_element() const { return first_element_child(*this); }

Element* Document::head() const {
  const Element* html = find_child(*this, "html"_atom);
  return html ? find_child(*html, "head"_atom) : nullptr;
}

Element* Document::body() const {
  const Element* html = find_child(*this, "html"_atom);
  if (!html) return nullptr;
  for (Element& child : child_elements_of(*html))
    if (child.is_html("body"_atom) || child.is_html("frameset"_atom)) return &child;
  return nullptr;
}

Element* Document::get_element_by_id(std::string_view id) {
  if (!id_map) id_map = js::make<IdMap>(*this);
  return id_map->find(id, *this);
}

bool Document::has_unique_id(std::string_view id) {
  if (!id_map) id_map = js::make<IdMap>(*this);
  return id_map->is_unique(id);
}

Document& Document::template_contents_owner() {
  if (!template_contents_owner_) {
    template_contents_owner_ = js::make<Document>(*global_, kind_);
    template_contents_owner_->template_contents_owner_ = template_contents_owner_;
  }
  return *template_contents_owner_;
}

void Document::did_change_tree() { tree_version_ = next_version(); }
void Document::did_change_attribute() { attribute_version_ = next_version(); }
void Document::set_mutation_listener(MutationListener* listener) { mutation_listener_ = listener; }

EventTarget* Document::parent_for_event(const Event& event) {
  return window_ && event.type() != "load"_atom ? global_.Get() : nullptr;
}

void Document::Trace(js::Visitor* visitor) const {
  js::trace(visitor, id_map, focused_element, global_, parser_, mutation_listener_, template_contents_owner_);
  Node::Trace(visitor);
}

}  // namespace skiff::web
