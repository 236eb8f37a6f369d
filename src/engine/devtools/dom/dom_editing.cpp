// The methods of the DOM domain that change the tree.
#include "base/strings.h"
#include "engine/devtools/dom/dom_mirror.h"
#include "engine/devtools/node_lookup.h"
#include "engine/js/realm.h"
#include "engine/js/script_scope.h"
#include "engine/page/page.h"
#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document_api.h"
#include "engine/web/dom/element_api.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/name_validation.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/reaction_scope.h"
#include "engine/web/html/parser/markup.h"
#include "engine/web/html/window.h"

namespace skiff::devtools {
namespace {

bool has_same_attributes(const web::Element& a, const web::Element& b) {
  return std::ranges::equal(a.attribute_list(), b.attribute_list(), [](const auto& x, const auto& y) {
    return x.name == y.name && x.value == y.value;
  });
}

// Gives an element the attributes and children of another. It stays the node that the client holds.
void take_over(web::Element& kept, web::Element& fresh) {
  if (!has_same_attributes(kept, fresh)) {
    for (const web::Attribute& old : std::vector(kept.attribute_list()))
      kept.remove_attribute_ns(old.name.ns, old.name.local);
    for (const web::Attribute& attribute : fresh.attribute_list())
      kept.set_attribute(attribute.name, attribute.value);
  }
  const auto lone_text = [](const web::Node& parent) {
    web::Node* child = parent.first_child();
    return child && child->is_text() && !child->next_sibling() ? static_cast<web::CharacterData*>(child)
                                                               : nullptr;
  };
  if (lone_text(kept) && lone_text(fresh)) return lone_text(kept)->set_data(lone_text(fresh)->data());
  kept.replace_all(nullptr);
  while (web::Node* child = fresh.first_child()) kept.insert_node(*child);
}

Result<void> replace_whole_document(web::Document& document, std::string_view markup) {
  const web::Document* parsed =
      js::make<web::DOMParser>(document.global_scope())
          ->parse_from_string(markup, document.is_html() ? "text/html" : "text/xml");
  web::Element* root = parsed->document_element();
  if (web::Element* old = document.document_element())
    return document.replace_child(*root, *old).transform([](auto) {});
  return document.append_child(*root).transform([](auto) {});
}

class DomEditing final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"setAttributeValue", &DomEditing::edit<&DomEditing::set_attribute_value>},
                     {"setAttributesAsText", &DomEditing::edit<&DomEditing::set_attributes_as_text>},
                     {"removeAttribute", &DomEditing::edit<&DomEditing::remove_attribute>},
                     {"setNodeValue", &DomEditing::edit<&DomEditing::set_node_value>},
                     {"setNodeName", &DomEditing::edit<&DomEditing::set_node_name>},
                     {"setOuterHTML", &DomEditing::edit<&DomEditing::set_outer_html>},
                     {"removeNode", &DomEditing::edit<&DomEditing::remove_node>},
                     {"moveTo", &DomEditing::edit<&DomEditing::move_to>}});
  }

 private:
  // As when script makes the change, custom elements and observers hear of it before the reply.
  template <auto change>
  Outcome edit(const Command& command) {
    page().main_frame().mark_window_seen();
    const js::RealmScope realm(TRY(node_of(session_, command))->document().global_scope().main_realm());
    const js::ScriptScope script;
    const web::ReactionScope reactions;
    Outcome outcome = (this->*change)(command);
    if (outcome || outcome.error().kind.name.empty() || outcome.error().kind == CdpError::InvalidParams)
      return outcome;
    return fail(concat(outcome.error().kind.name, ' ', outcome.error().message));
  }

  Outcome set_attribute_value(const Command& command) {
    const std::string name = TRY(command.string("name"));
    if (!web::set_attribute(*TRY(element_of(session_, command)), name, TRY(command.string("value"))))
      return fail(concat("InvalidCharacterError '", name, "' is not a valid attribute name."));
    return {};
  }

  Outcome set_attributes_as_text(const Command& command) {
    web::Element& element = *TRY(element_of(session_, command));
    const std::string_view tag = element.ns() == web::ns::svg() ? "svg" : "span";
    web::Element& context =
        *web::create_html_element(element.document().template_contents_owner(), "body"_atom);
    const web::Element* parsed = web::first_element_child(*TRY(
        web::parse_markup(context, concat('<', tag, ' ', TRY(command.string("text")), "></", tag, '>'))));
    if (!parsed) return fail("Could not parse value as attributes");
    for (const web::Attribute& attribute : parsed->attribute_list())
      element.set_attribute(attribute.name, attribute.value);
    if (const std::string& replaced = command.params["name"].string(); !web::has_attribute(*parsed, replaced))
      web::remove_attribute(element, replaced);
    return {};
  }

  Outcome remove_attribute(const Command& command) {
    web::remove_attribute(*TRY(element_of(session_, command)), TRY(command.string("name")));
    return {};
  }

  Outcome set_node_value(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    if (!node.is_character_data() || node.is_comment())
      return fail("Can only set value of text nodes or processing instructions");
    web::set_node_value(node, TRY(command.string("value")));
    return {};
  }

  Outcome set_node_name(const Command& command) {
    web::Element& old = *TRY(element_of(session_, command));
    const std::string name = TRY(command.string("name"));
    if (!web::is_valid_element_local_name(name))
      return fail(concat("InvalidCharacterError The tag name provided ('", name, "') is not a valid name."));
    if (!old.parent_node()) return fail("Cannot rename detached node");
    web::Element& fresh = *web::create_element(
        old.document(), {Atom(old.is_html_element() ? to_ascii_lower(name) : name), old.ns()},
        web::CreatedBy::Clone);
    for (const web::Attribute& attribute : old.attribute_list())
      fresh.set_attribute(attribute.name, attribute.value);
    while (web::Node* child = old.first_child()) fresh.insert_node(*child);
    TRY(web::replace_with(old, {&fresh}));
    return Json{{"nodeId", session_.dom->push(fresh)}};
  }

  Outcome set_outer_html(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    const std::string markup = TRY(command.string("outerHTML"));
    web::Node* parent = node.parent_node();
    if (node.is_document() || (parent && parent->is_document()))
      return replace_whole_document(node.document(), markup).transform([] { return Json(); });
    if (!parent) return fail("Cannot replace detached node");
    web::Element* context = node.parent_element() ? node.parent_element()
                                                  : web::create_html_element(node.document(), "body"_atom);
    web::Node& fragment = *TRY(web::parse_markup(*context, markup));
    // Below the root, the parser makes both a head and a body.
    if (context->is_html("html"_atom) && node.is_element())
      if (web::Element* namesake = web::find_child(fragment, node.as_element()->local_name()))
        fragment.replace_all(namesake);
    web::Element* only =
        fragment.first_child() == fragment.last_child() ? web::first_element_child(fragment) : nullptr;
    if (only && node.is_element() && !only->is_html("template"_atom) &&
        only->qualified_name() == node.as_element()->qualified_name())
      take_over(*node.as_element(), *only);
    else
      TRY(parent->replace_child(fragment, node));
    return {};
  }

  Outcome remove_node(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    if (node.is_shadow_root()) return fail("Cannot edit shadow roots");
    if (!node.parent_node()) return fail("Cannot remove detached node");
    node.remove_from_parent();
    return {};
  }

  Outcome move_to(const Command& command) {
    web::Node& node = *TRY(node_of(session_, command));
    web::Node* target = session_.dom->find(TRY(command.integer("targetNodeId")));
    const int64_t anchor_id = command.params["insertBeforeNodeId"].integer();
    web::Node* anchor = session_.dom->find(anchor_id);
    if (!target || (anchor_id != 0 && !anchor)) return fail("Could not find node with given id");
    if (!target->is_element()) return fail("Node is not an Element");
    if (node.is_shadow_root()) return fail("Cannot edit shadow roots");
    if (node.contains(target)) return fail("Unable to move node into self or descendant");
    if (anchor && anchor->parent_node() != target)
      return fail("Anchor node must be child of the target element");
    TRY(target->insert_before(node, anchor));
    return Json{{"nodeId", session_.dom->push(node)}};
  }
};

}  // namespace

std::unique_ptr<Domain> make_dom_editing(Session& session) { return std::make_unique<DomEditing>(session); }

}  // namespace skiff::devtools
