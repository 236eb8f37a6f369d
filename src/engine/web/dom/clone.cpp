#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/comment.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/text.h"
#include "engine/web/html/elements/html_template_element.h"

namespace skiff::web {

namespace {

Document* clone_document(const Document& source) {
  Document* copy = js::downcast<XMLDocument>(&source)
                       ? js::make<XMLDocument>(source.global_scope())
                       : js::make<Document>(source.global_scope(),
                                            source.is_html() ? Document::Kind::Html : Document::Kind::Xml);
  copy->set_encoding(source.encoding());
  copy->set_content_type(source.content_type());
  copy->set_url(source.url());
  copy->set_origin(source.origin());
  copy->set_quirks_mode(source.quirks_mode());
  copy->set_allows_declarative_shadow_roots(source.allows_declarative_shadow_roots());
  inherit_registry(*copy, chosen_registry(source));
  return copy;
}

Element* clone_element(const Element& source, Document& document, RegistryChoice fallback) {
  const RegistryChoice registry =
      fallback && *fallback && !custom_element_registry(source) ? fallback : chosen_registry(source);
  Element* copy =
      create_element(document, source.qualified_name(), CreatedBy::Clone, is_value_of(source), registry);
  copy->parser_set_attributes(source.attribute_list());
  csp::note_cloned_style(const_cast<Element&>(source), *copy);
  return copy;
}

// https://dom.spec.whatwg.org/#clone-a-single-node
Node* clone_single(const Node& node, Document& document, RegistryChoice fallback) {
  const auto data = [&node]() -> const std::string& {
    return static_cast<const CharacterData&>(node).data();
  };
  switch (node.node_type()) {
    case NodeType::Element: return clone_element(*node.as_element(), document, fallback);
    case NodeType::Text: return js::make<Text>(document, data());
    case NodeType::CDATASection: return js::make<CDATASection>(document, data());
    case NodeType::Comment: return js::make<Comment>(document, data());
    case NodeType::ProcessingInstruction:
      return js::make<ProcessingInstruction>(
          document, static_cast<const ProcessingInstruction&>(node).target(), data());
    case NodeType::Attribute: {
      const auto& attribute = static_cast<const Attr&>(node);
      return js::make<Attr>(document, attribute.qualified_name(), attribute.value());
    }
    case NodeType::DocumentType: {
      const auto& doctype = static_cast<const DocumentType&>(node);
      return js::make<DocumentType>(document, doctype.name(), doctype.public_id(), doctype.system_id());
    }
    case NodeType::DocumentFragment: return js::make<DocumentFragment>(document);
    case NodeType::Document: return clone_document(static_cast<const Document&>(node));
  }
  std::unreachable();
}

// Copies in tree order, on a stack of its own. No script runs, so both trees keep their nodes alive.
class Cloner {
 public:
  Node* run(const Node& root, Document& document, bool subtree, RegistryChoice fallback) {
    Node* copy = clone_single(root, document, fallback);
    expand(root, *copy, subtree);
    while (!pending_.empty()) {
      const auto [source, parent] = pending_.back();
      pending_.pop_back();
      schedule(source->next_sibling(), *parent);
      const bool is_light = !parent->is_in_shadow_tree() && &parent->document() == &copy->document();
      Node* child = clone_single(*source, parent->document(), is_light ? fallback : std::nullopt);
      expand(*source, *child, true);
      parent->insert_node(*child);
    }
    return copy;
  }

 private:
  void schedule(const Node* source, Node& parent) {
    if (source) pending_.emplace_back(source, &parent);
  }

  void expand(const Node& source, Node& copy, bool subtree) {
    source.cloned(copy, subtree);
    const ShadowRoot* shadow = source.is_element() ? source.as_element()->attached_shadow_root() : nullptr;
    if (shadow && shadow->clonable()) {
      if (const auto attached = ShadowRoot::attach(*copy.as_element(), shadow->options())) {
        inherit_registry(**attached, chosen_registry(*shadow));
        schedule(shadow->first_child(), **attached);
      }
    }
    if (!subtree) return;
    schedule(source.first_child(), copy);
    if (source.is_html("template"_atom))
      schedule(static_cast<const HTMLTemplateElement&>(source).content().first_child(),
               static_cast<HTMLTemplateElement&>(copy).content());
  }

  std::vector<std::pair<const Node*, Node*>> pending_;
};

}  // namespace

Node* Node::clone(Document& document, bool subtree) const {
  return Cloner().run(*this, document, subtree, {});
}

Node* clone_with_registry(const Node& node, Document& document, bool subtree, RegistryChoice fallback) {
  return Cloner().run(node, document, subtree, fallback);
}

}  // namespace skiff::web
