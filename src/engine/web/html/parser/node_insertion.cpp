#include "base/strings.h"
#include "engine/js/script_scope.h"
#include "engine/web/dom/comment.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/reaction_scope.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/text.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/forms/form_state.h"
#include "engine/web/html/parser/tree_builder.h"

// https://html.spec.whatwg.org/#creating-and-inserting-nodes
namespace skiff::web::parsing {

using enum Tag;

namespace {

// As in Chromium, deeper elements become siblings, which bounds every recursion over a parsed tree.
constexpr size_t max_depth = 512;

constexpr TagSet form_associated{Button, Fieldset, Input, Object, Output, Select, Textarea, Img};

// Leaves the token its buffer, and gives the element one of the exact size.
std::vector<Attribute> take_attributes(Token& token) {
  return {std::make_move_iterator(token.attributes.begin()), std::make_move_iterator(token.attributes.end())};
}

}  // namespace

Node& TreeBuilder::container_of(const OpenElement& item) const {
  if (item.tag == Template) return static_cast<HTMLTemplateElement&>(*item.element).content();
  if (item.tag == Html && fragment_) return *fragment_;
  return *item.element;
}

// https://html.spec.whatwg.org/#appropriate-place-for-inserting-a-node
TreeBuilder::Place TreeBuilder::place_in(const OpenElement& target) const {
  if (!foster_parenting_ || !tags::table_structure.contains(target.tag)) return {&container_of(target)};
  const size_t index = open_.find_in_scope({Table, Template}, Html).value_or(0);
  if (open_[index].tag != Table) return {&container_of(open_[index])};
  Element& table = *open_[index].element;
  if (table.parent_node()) return {table.parent_node(), &table};
  return {&container_of(open_[index - 1])};
}

TreeBuilder::Place TreeBuilder::place_for_new_node() const {
  const Place place = place_in(open_.top());
  if (open_.size() > max_depth && !place.before && place.parent->parent_node())
    return {place.parent->parent_node()};
  return place;
}

// https://html.spec.whatwg.org/#create-an-element-for-the-token
Element& TreeBuilder::make_element(const QualifiedName& name, std::vector<Attribute> attributes,
                                   Node& parent) {
  Document& document = parent.document();
  Atom is;
  for (const Attribute& attribute : attributes)
    if (attribute.name.local == "is"_atom) is = Atom(attribute.value);

  const RegistryChoice registry = chosen_registry(parent);
  std::optional<ReactionScope> reactions;
  const bool may_be_custom = !fragment_ && (!is.empty() || name.local.view().contains('-'));
  if (may_be_custom && is_defined_custom_element(document, name, is, registry)) {
    is_constructing_element_ = true;
    js::perform_microtask_checkpoint();
    reactions.emplace();
  }
  Element& element = *create_element(
      document, name, fragment_ ? CreatedBy::FragmentParser : CreatedBy::DocumentParser, is, registry);
  if (!attributes.empty()) element.parser_set_attributes(std::move(attributes));
  reactions.reset();
  is_constructing_element_ = false;
  return element;
}

void TreeBuilder::attach(Place place, Element& element) {
  // A fragment's reactions wait for the call that asked for it.
  std::optional<ReactionScope> reactions;
  if (!fragment_) reactions.emplace();
  // A custom element's own script may have moved anything, and script may have filled the document.
  const bool has_run_script = element.custom_element_state() > CustomElementState::Undefined ||
                              (place.before && place.before->parent_node() != place.parent);
  if (has_run_script || place.parent->is_document())
    move_node(place, element);
  else
    place.parent->parser_insert(element, place.before);
}

// The node is dropped where the tree would become invalid.
void TreeBuilder::move_node(Place place, Node& node) {
  if (!place.parent->insert_before(node, place.before) && node.parent_node()) node.remove_from_parent();
}

Element& TreeBuilder::insert_element(Token& token, Atom ns) {
  const Place place = place_for_new_node();
  Element& element = make_element({token.name, ns}, take_attributes(token), *place.parent);
  const Tag tag = ns == ns::html() ? token.tag : kind_of(element);
  if (form_ && form_associated.contains(tag) && !open_.has(Template) &&
      (tag == Img || !element.has_attribute("form"_atom)) && &form_->root() == &place.parent->root())
    parser_associate_form(element, *form_);
  attach(place, element);
  open_.push(element, tag);
  return element;
}

Element& TreeBuilder::insert_implied(Tag tag) {
  Token token{.kind = Kind::StartTag, .tag = tag, .name = name_of(tag)};
  return insert_element(token);
}

void TreeBuilder::insert_void(Token& token) {
  insert_element(token);
  open_.pop();
}

void TreeBuilder::insert_raw_text_element(Token& token) {
  insert_element(token);
  tokenizer_.set_state_for(token.tag, scripting_);
  original_mode_ = std::exchange(mode_, Mode::Text);
}

void TreeBuilder::insert_root(Token* token) {
  Element& root = make_element({name_of(Html), ns::html()},
                               token ? take_attributes(*token) : std::vector<Attribute>(), *document_);
  attach({document_}, root);
  open_.push(root, Html);
}

void TreeBuilder::insert_template(Token& token) {
  push_marker();
  frameset_ok_ = false;
  mode_ = template_modes_.emplace_back(Mode::InTemplate);
  if (!attach_declarative_shadow_root(token)) insert_element(token);
}

// The template stays out of the tree, and lends its place on the stack to the shadow root.
bool TreeBuilder::attach_declarative_shadow_root(Token& token) {
  const std::string mode = to_ascii_lower(token.attribute_or_empty("shadowrootmode"_atom));
  Element& host = *open_.top().element;
  if (!allows_shadow_roots_ || !is_one_of(mode, {"open", "closed"}) || open_.size() == 1 ||
      open_.size() > max_depth || host.attached_shadow_root())
    return false;
  const Result<ShadowRoot*> root = ShadowRoot::attach(
      host, {.is_open = mode == "open",
             .delegates_focus = token.attribute("shadowrootdelegatesfocus"_atom) != nullptr,
             .clonable = token.attribute("shadowrootclonable"_atom) != nullptr,
             .serializable = token.attribute("shadowrootserializable"_atom) != nullptr,
             .declarative = true});
  if (!root) return false;
  inherit_registry(**root, token.attribute("shadowrootcustomelementregistry"_atom) ? RegistryChoice(nullptr)
                                                                                   : std::nullopt);
  auto& element = static_cast<HTMLTemplateElement&>(make_element({token.name, ns::html()}, {}, host));
  element.set_content(**root);
  open_.push(element, Template);
  return true;
}

void TreeBuilder::insert_text(std::string_view text) {
  if (text.empty()) return;
  const auto [parent, before] = place_in(open_.top());
  if (parent->is_document()) return;
  Node* previous = before ? before->previous_sibling() : parent->last_child();
  if (previous && previous->node_type() == NodeType::Text)
    static_cast<Text*>(previous)->parser_append_data(text);
  else
    parent->parser_insert(*js::make<Text>(parent->document(), std::string(text)), before);
}

void TreeBuilder::insert_comment(const Token& token, Node* parent) {
  const Place place = parent ? Place{parent} : place_for_new_node();
  place.parent->parser_insert(*js::make<Comment>(place.parent->document(), std::string(token.text)),
                              place.before);
}

void TreeBuilder::add_missing_attributes(Element& element, Token& token) {
  for (Attribute& attribute : token.attributes)
    if (!element.has_attribute(attribute.name.local))
      element.set_attribute(attribute.name, std::move(attribute.value));
}

}  // namespace skiff::web::parsing
