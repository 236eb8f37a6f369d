#include "engine/devtools/accessibility/ax_tree.h"

#include <ranges>

#include "base/strings.h"
#include "engine/devtools/accessibility/ax_properties.h"
#include "engine/devtools/accessibility/ax_roles.h"
#include "engine/page/page.h"
#include "engine/page/snapshot_filler.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/input/editing.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"
#include "observe/aria/names.h"
#include "observe/aria/states.h"
#include "observe/controls.h"
#include "observe/nodes.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;
using observe::no_node;
using observe::NodeIndex;
using observe::Snapshot;
using observe::Tag;

// What an element can have that is no DOM node.
enum Part : uint8_t { Holder, HeldText, Before, After, PartCount };

int64_t id_of_part(const Snapshot& page, NodeIndex index, Part part) {
  return AxNode::first_part_id + (int64_t{page[index].backend_id} * PartCount) + part;
}

// With its white space as layout left it.
std::string shown_text(const layout::Box& box) {
  if (box.fragments.empty()) return {};
  size_t start = box.text.size();
  size_t end = 0;
  for (const layout::FragmentPtr& piece : box.fragments) {
    start = std::min<size_t>(start, piece->text_start);
    end = std::max(end, piece->text_start + piece->text.size());
  }
  return box.text.substr(start, end - start);
}

// Of ::before or ::after, which anonymous boxes may surround.
std::string generated_text(const layout::Box& owner, bool is_before) {
  const layout::Box* box = &owner;
  do {
    if (box->children.empty()) return box == &owner || box->is_anonymous() ? "" : box->text;
    box = is_before ? box->children.front() : box->children.back();
  } while (box->is_anonymous() ||
           box->source == (is_before ? layout::Box::Source::Before : layout::Box::Source::After));
  return {};
}

// A space matters between words, and not beside a control or a block.
bool separates_words(const layout::Box& space) {
  const auto& siblings = space.parent->children;
  const auto at = std::ranges::find(siblings, &space);
  if (at == siblings.begin() || at == siblings.end() || at + 1 == siblings.end()) return false;
  const auto is_wordlike = [](const layout::Box* box, bool is_before) {
    while (box->kind == layout::BoxKind::Inline && !box->children.empty())
      box = is_before ? box->children.back() : box->children.front();
    return box->kind == layout::BoxKind::Text || box->element->is_html("img"_atom);
  };
  return is_wordlike(*(at - 1), true) && is_wordlike(*(at + 1), false);
}

bool is_worth_a_generic_node(const Snapshot& page, NodeIndex index, web::Element& element) {
  if (page[index].tag == Tag::Html) return false;
  const auto marks_it = [](const observe::Attribute& attribute) {
    return is_one_of(attribute.name, {"id", "title", "role"}) || attribute.name.starts_with("aria-");
  };
  const auto is_press = [](const observe::Listener& listener) {
    return is_one_of(listener.type, {"click", "mousedown", "mouseup"});
  };
  if (page[index].tag == Tag::Section || web::is_focusable(element)) return true;
  if (page[index].name_space == observe::Namespace::Svg) return false;
  if (page[index].tag != Tag::Body && (std::ranges::any_of(page.attributes(index), marks_it) ||
                                       std::ranges::any_of(page.listeners(index), is_press)))
    return true;
  const layout::Box* box = layout::fragments_of(element).empty() ? nullptr : layout::box_of(element);
  return box && box->kind == layout::BoxKind::Flow && !box->is_split_inline && box->has_inline_children &&
         !box->children.empty();
}

bool is_in_closed_details(const Snapshot& page, NodeIndex index) {
  const NodeIndex parent = page[index].parent;
  return page[parent].tag == Tag::Details && page[index].tag != Tag::Summary &&
         !page.has_attribute(parent, "open");
}

}  // namespace

AxTree::AxTree(page::Page& page, web::Document& document)
    : page_(page),
      snapshot_(page::take_snapshot(
          page,
          {.frames = &document != &page.main_frame().document(), .backend_ids = true, .listeners = true})),
      relations_(snapshot_) {
  const int32_t id = page.node_ids().id_of(document);
  const NodeIndex top = snapshot_.find(id);
  AxNode& root = add(nullptr, {.id = id, .source = top, .role = "RootWebArea"});
  if (top == no_node) return;
  for (NodeIndex index = top; index < snapshot_[top].end; ++index)
    if (snapshot_[index].tag == Tag::Dialog && snapshot_[index].document == snapshot_[top].document &&
        dom_node(index).as_element()->has_state(web::ElementState::Modal))
      modal_ = index;

  struct Step {
    NodeIndex index;
    AxNode* parent;
    bool is_leaving = false;
  };
  std::vector<Step> pending;
  for (const NodeIndex child : children_of(top)) pending.push_back({child, &root});
  while (!pending.empty()) {
    const Step step = pending.back();
    pending.pop_back();
    if (step.is_leaving) {
      add_generated_text(step.index, *step.parent, /*is_before=*/false);
    } else if (AxNode* holder = visit(step.index, *step.parent)) {
      add_generated_text(step.index, *holder, /*is_before=*/true);
      pending.push_back({step.index, holder, true});
      for (const NodeIndex child : children_of(step.index) | std::views::reverse)
        pending.push_back({child, holder});
    }
  }
}

web::Node& AxTree::dom_node(NodeIndex index) const {
  return *page_.node_ids().find(snapshot_[index].backend_id);
}

AxNode& AxTree::add(AxNode* parent, AxNode node) {
  AxNode& added = nodes_.emplace_back(std::move(node));
  by_id_[added.id] = &added;
  if (!parent) return added;
  added.parent = parent;
  if (added.editable.empty()) added.editable = parent->editable;
  parent->children.push_back(&added);
  return added;
}

const AxNode* AxTree::find(int64_t id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

const AxNode& AxTree::node_for(web::Node& node) {
  const int32_t id = page_.node_ids().id_of(node);
  if (const AxNode* existing = find(id)) return *existing;
  AxNode& made = add(nullptr, {.id = id, .role = "none", .ignored_because = "notRendered"});
  const NodeIndex index = snapshot_.find(id);
  if (index != no_node) made.ignored_because = snapshot_[index].invisible ? "notVisible" : "uninteresting";
  for (NodeIndex at = index; at != no_node && !made.parent; at = snapshot_[at].parent) {
    if (const std::string_view reason = reason_to_leave_out(at); !reason.empty())
      made.ignored_because = reason == "ariaHiddenElement" && at != index ? "ariaHiddenSubtree" : reason;
    if (const auto above = by_id_.find(snapshot_[at].backend_id); at != index && above != by_id_.end())
      made.parent = above->second;
  }
  return made;
}

std::vector<NodeIndex> AxTree::children_of(NodeIndex parent) const {
  std::vector<NodeIndex> children;
  for (NodeIndex child = parent + 1; child < snapshot_[parent].end; child = snapshot_[child].end)
    if (relations_.owner_of(child) == no_node) children.push_back(child);
  for (const std::string_view id : split_on_whitespace(snapshot_.attribute(parent, "aria-owns")))
    if (const NodeIndex owned = relations_.find_by_id(parent, id);
        relations_.owner_of(owned) == parent && !std::ranges::contains(children, owned))
      children.push_back(owned);
  return children;
}

std::string_view AxTree::reason_to_leave_out(NodeIndex index) const {
  if (snapshot_[index].kind == observe::NodeKind::Document) return {};
  if (snapshot_[index].unrendered || is_in_closed_details(snapshot_, index)) return "notRendered";
  if (observe::is_aria_true(snapshot_, index, "aria-hidden") &&
      !is_any(snapshot_[index].tag, {Tag::Html, Tag::Body}))
    return "ariaHiddenElement";
  if (snapshot_.has_attribute(index, "inert")) return "inertElement";
  if (modal_ != no_node && !observe::contains(snapshot_, index, modal_) &&
      !observe::contains(snapshot_, modal_, index))
    return "activeModalDialog";
  return {};
}

// The checkbox or radio button has its words as a name, so they are not said twice.
bool AxTree::only_labels_a_choice(NodeIndex index) const {
  const NodeIndex control = snapshot_[index].tag == Tag::Label ? relations_.control_of(index) : no_node;
  return control != no_node && observe::is_visible(snapshot_[control]) &&
         observe::is_checkable_type(observe::input_type(snapshot_, control));
}

AxNode* AxTree::visit(NodeIndex index, AxNode& parent) {
  if (!reason_to_leave_out(index).empty()) return nullptr;
  if (observe::is_element(snapshot_[index]))
    return snapshot_[index].invisible ? &parent : visit_element(index, parent);
  if (!snapshot_[index].invisible && parent.ignored_because != "labelFor") visit_text(index, parent);
  return nullptr;
}

void AxTree::visit_text(NodeIndex index, AxNode& parent) {
  web::Node& node = dom_node(index);
  if (layout::fragments_of(node).empty()) return;
  const layout::Box& box = *layout::box_of(node);
  std::string text = shown_text(box);
  if (text.empty() || (text == " " && !separates_words(box))) return;
  add(&parent,
      {.id = snapshot_[index].backend_id, .source = index, .role = "StaticText", .text = std::move(text)});
}

AxNode* AxTree::visit_element(NodeIndex index, AxNode& parent) {
  web::Element& element = *dom_node(index).as_element();
  AxNode node{.id = snapshot_[index].backend_id, .source = index, .role = chromium_role_of(snapshot_, index)};
  if (node.role == "none") return &parent;
  if (only_labels_a_choice(index)) {
    node.ignored_because = "labelFor";
  } else if (modal_ != no_node && !observe::contains(snapshot_, modal_, index)) {
    node.ignored_because = "activeModalDialog";
  } else if (node.role == "generic" && !is_worth_a_generic_node(snapshot_, index, element)) {
    if (snapshot_[index].display != observe::Display::Block) return &parent;
    node.ignored_because = "uninteresting";
  }
  if (node.role == "LineBreak") node.text = "\n";
  if (web::as_text_field(element) && !is_one_of(node.role, {"Date", "DateTime", "InputTime"}))
    node.editable = "plaintext";
  else if (web::is_editable(element) && !element.is_html("input"_atom))
    node.editable =
        element.attribute_or_empty("contenteditable"_atom) == "plaintext-only" ? "plaintext" : "richtext";
  return add_drawn_parts(add(&parent, std::move(node)));
}

// Gives the node that the element's own children belong to, if they are shown.
AxNode* AxTree::add_drawn_parts(AxNode& node) {
  const NodeIndex index = node.source;
  const auto add_part = [&](AxNode& parent, Part part, std::string_view role,
                            std::string text = {}) -> AxNode& {
    return add(&parent, {.id = id_of_part(snapshot_, index, part), .role = role, .text = std::move(text)});
  };
  web::Element& element = *dom_node(index).as_element();
  const Tag tag = snapshot_[index].tag;
  if (web::as_text_field(element) && !node.editable.empty()) {
    AxNode& editor = add_part(node, Holder, "generic");
    if (!web::is_editable(element)) editor.editable = {};
    if (std::string text = field_text(element); !text.empty())
      add_part(editor, HeldText, "StaticText", std::move(text));
  } else if (is_one_of(observe::input_type(snapshot_, index), {"submit", "reset", "button"})) {
    if (std::string label = observe::button_input_label(snapshot_, index); !label.empty())
      add_part(node, HeldText, "StaticText", std::move(label));
  } else if (tag == Tag::Select && node.role == "combobox") {
    return &add_part(node, Holder, "MenuListPopup");
  } else if (node.role == "listitem" && !layout::fragments_of(element).empty() &&
             layout::box_of(element)->marker) {
    AxNode& added = add_part(node, Holder, "ListMarker",
                             observe::collapse_spaces(layout::box_of(element)->marker->text) + ' ');
    add_part(added, HeldText, "StaticText").ignored_because = "presentationalRole";
  }
  const bool is_leaf =
      is_any(tag, {Tag::Input, Tag::Textarea, Tag::Option, Tag::Iframe, Tag::Frame, Tag::Meter, Tag::Progress,
                   Tag::Video, Tag::Audio}) ||
      (tag != Tag::Svg && is_one_of(node.role, {"image", "slider", "progressbar", "separator"}));
  return is_leaf ? nullptr : &node;
}

void AxTree::add_generated_text(NodeIndex index, AxNode& parent, bool is_before) {
  web::Element& element = *dom_node(index).as_element();
  if (snapshot_[index].invisible || layout::fragments_of(element).empty()) return;
  std::string text = generated_text(*layout::box_of(element), is_before);
  if (!trim(text).empty())
    add(&parent, {.id = id_of_part(snapshot_, index, is_before ? Before : After),
                  .role = "StaticText",
                  .text = std::move(text)});
}

bool AxTree::is_within(const AxNode& node, web::Node& ancestor) const {
  const web::Node* at =
      page_.node_ids().find(node.has_dom_node() ? node.id : (node.id - AxNode::first_part_id) / PartCount);
  while (at && at != &ancestor) at = web::flat_parent(*at);
  return at != nullptr;
}

std::string AxTree::name_of(const AxNode& node) const {
  if (!node.text.empty() || node.source == no_node) return node.text;
  std::string name =
      observe::accessible_name(snapshot_, relations_, node.source, takes_name_from_content(node.role)).text;
  if (name.empty() && observe::input_type(snapshot_, node.source) == "file")
    return snapshot_.has_attribute(node.source, "multiple") ? "Choose Files" : "Choose File";
  return name;
}

}  // namespace skiff::devtools
