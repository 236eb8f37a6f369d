#include "engine/web/html/parser/serializer.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/parser/tags.h"

namespace skiff::web {
namespace {

using parsing::Tag;

// The last is the first byte of a no-break space.
constexpr std::array<bool, 256> may_need_escaping = [] {
  std::array<bool, 256> table{};
  for (const char byte : std::string_view("&<>\"\xC2")) table[static_cast<uint8_t>(byte)] = true;
  return table;
}();

Tag tag_of(const Node* node) {
  return node && node->is_html_element() ? parsing::tag_named(node->as_element()->local_name()) : Tag::Other;
}

bool is_void(const Node& node) { return parsing::tags::void_elements.contains(tag_of(&node)); }

bool holds_raw_text(const Node* parent) {
  using enum Tag;
  const Tag tag = tag_of(parent);
  if (tag == Noscript) return parent->document().window() != nullptr;
  return parsing::TagSet{Style, Script, Xmp, Iframe, Noembed, Noframes, Plaintext}.contains(tag);
}

const Node* first_child_to_write(const Node& node) {
  if (!node.is_html("template"_atom)) return node.first_child();
  const DocumentFragment* content = static_cast<const HTMLTemplateElement&>(node).existing_content();
  return content ? content->first_child() : nullptr;
}

// Script can build a tree of any depth, so this keeps its own stack.
class Serializer {
 public:
  explicit Serializer(const ShadowRootSelection& shadow_roots) : shadow_roots_(shadow_roots) {}

  std::string run(const Node& root, bool with_root) {
    if (with_root)
      write(root);
    else if (!is_void(root))
      enter(root, false);
    while (!levels_.empty()) {
      Level& level = levels_.back();
      if (level.next) {
        write(*std::exchange(level.next, level.next->next_sibling()));
        continue;
      }
      if (level.needs_end_tag) write_end_tag(*level.parent);
      levels_.pop_back();
    }
    return std::move(out_);
  }

 private:
  struct Level {
    const Node* parent;
    const Node* next;
    bool needs_end_tag;
  };

  void enter(const Node& node, bool needs_end_tag) {
    levels_.push_back({&node, first_child_to_write(node), needs_end_tag});
    ShadowRoot* root = node.is_element() ? node.as_element()->attached_shadow_root() : nullptr;
    if (!root || !is_selected(root)) return;
    out_ += concat("<template shadowrootmode=\"", root->mode(), '"');
    if (root->delegates_focus()) out_ += " shadowrootdelegatesfocus=\"\"";
    if (root->serializable()) out_ += " shadowrootserializable=\"\"";
    if (root->clonable()) out_ += " shadowrootclonable=\"\"";
    if (chosen_registry(*root)) out_ += " shadowrootcustomelementregistry=\"\"";
    out_ += '>';
    levels_.push_back({root, root->first_child(), true});
  }

  bool is_selected(ShadowRoot* root) const {
    return shadow_roots_.all || (shadow_roots_.serializable && root->serializable()) ||
           std::ranges::contains(shadow_roots_.listed, root);
  }

  void write(const Node& node) {
    switch (node.node_type()) {
      case NodeType::Element:
        write_start_tag(*node.as_element());
        if (!is_void(node)) enter(node, true);
        break;
      case NodeType::Text:
      case NodeType::CDATASection:
        if (holds_raw_text(node.parent_node()))
          out_ += data_of(node);
        else
          write_escaped(data_of(node), false);
        break;
      case NodeType::Comment: out_ += concat("<!--", data_of(node), "-->"); break;
      case NodeType::ProcessingInstruction:
        out_ +=
            concat("<?", static_cast<const ProcessingInstruction&>(node).target(), ' ', data_of(node), '>');
        break;
      case NodeType::DocumentType:
        out_ += concat("<!DOCTYPE ", static_cast<const DocumentType&>(node).name(), '>');
        break;
      default: enter(node, false);
    }
  }

  static const std::string& data_of(const Node& node) {
    return static_cast<const CharacterData&>(node).data();
  }

  void write_start_tag(const Element& element) {
    out_ += '<';
    write_tag_name(element);
    if (const Atom is = is_value_of(element); !is.empty() && !element.has_attribute("is"_atom))
      write_attribute({"is"_atom}, is);
    for (const Attribute& attribute : element.attribute_list())
      write_attribute(attribute.name, attribute.value);
    out_ += '>';
  }

  void write_end_tag(const Node& node) {
    out_ += "</";
    if (node.is_element())
      write_tag_name(*node.as_element());
    else
      out_ += "template";
    out_ += '>';
  }

  void write_tag_name(const Element& element) {
    const QualifiedName& name = element.qualified_name();
    const bool is_known = name.ns == ns::html() || name.ns == ns::svg() || name.ns == ns::mathml();
    write_name(is_known ? Atom() : name.prefix, name.local);
  }

  void write_attribute(const QualifiedName& name, std::string_view value) {
    Atom prefix = name.prefix;
    if (name.ns == ns::xml()) prefix = "xml"_atom;
    if (name.ns == ns::xlink()) prefix = "xlink"_atom;
    if (name.ns == ns::xmlns()) prefix = name.local == "xmlns"_atom ? Atom() : "xmlns"_atom;
    out_ += ' ';
    write_name(prefix, name.local);
    out_ += "=\"";
    write_escaped(value, true);
    out_ += '"';
  }

  void write_name(Atom prefix, Atom local) {
    if (!prefix.empty()) out_.append(prefix.view()).append(":");
    out_ += local.view();
  }

  // https://html.spec.whatwg.org/#escapingString
  void write_escaped(std::string_view text, bool in_attribute) {
    constexpr std::string_view no_break_space = "\u00A0";
    size_t copied = 0;
    const auto replace = [&](size_t index, size_t length, std::string_view reference) {
      out_.append(text.substr(copied, index - copied)).append(reference);
      copied = index + length;
    };
    for (size_t index = 0; index < text.size(); ++index) {
      if (!may_need_escaping[static_cast<uint8_t>(text[index])]) continue;
      switch (text[index]) {
        case '&': replace(index, 1, "&amp;"); break;
        case '<': replace(index, 1, "&lt;"); break;
        case '>': replace(index, 1, "&gt;"); break;
        case '"':
          if (in_attribute) replace(index, 1, "&quot;");
          break;
        case no_break_space.front():
          if (text.substr(index).starts_with(no_break_space)) replace(index, no_break_space.size(), "&nbsp;");
          break;
        default: break;
      }
    }
    out_ += text.substr(copied);
  }

  const ShadowRootSelection& shadow_roots_;
  std::vector<Level> levels_;
  std::string out_;
};

}  // namespace

std::string serialize_children(const Node& node, const ShadowRootSelection& shadow_roots) {
  return Serializer(shadow_roots).run(node, false);
}
std::string serialize_node(const Node& node, const ShadowRootSelection& shadow_roots) {
  return Serializer(shadow_roots).run(node, true);
}

}  // namespace skiff::web
