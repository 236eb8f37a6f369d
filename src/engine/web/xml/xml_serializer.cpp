#include "engine/web/xml/xml_serializer.h"

#include "base/strings.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/html/elements/html_template_element.h"
#include "engine/web/html/parser/tags.h"

namespace skiff::web {
namespace {

const Node* first_child_to_write(const Node& node) {
  return node.is_html("template"_atom) ? static_cast<const HTMLTemplateElement&>(node).content().first_child()
                                       : node.first_child();
}

std::string doctype_markup(const DocumentType& doctype) {
  std::string text = concat("<!DOCTYPE ", doctype.name());
  if (!doctype.public_id().empty()) text += concat(" PUBLIC \"", doctype.public_id(), '"');
  if (!doctype.system_id().empty())
    text += concat(doctype.public_id().empty() ? " SYSTEM \"" : " \"", doctype.system_id(), '"');
  return text + '>';
}

// Declares namespaces where needed for the text to parse back to the same tree. Script can build a tree of
// any depth, so this keeps its own stack.
class XmlWriter {
 public:
  std::string run(const Node& root, bool with_root) {
    if (with_root)
      write(root);
    else
      levels_.push_back({first_child_to_write(root), "", bindings_.size()});
    while (!levels_.empty()) {
      Level& level = levels_.back();
      if (level.next) {
        write(*std::exchange(level.next, level.next->next_sibling()));
        continue;
      }
      out_ += level.end_tag;
      bindings_.resize(level.outer_bindings);
      levels_.pop_back();
    }
    return std::move(out_);
  }

 private:
  struct Level {
    const Node* next;
    std::string end_tag;
    size_t outer_bindings;
  };
  // The empty prefix is the default namespace's.
  struct Binding {
    Atom prefix;
    Atom ns;
  };

  void write(const Node& node) {
    const std::string_view data =
        node.is_character_data() ? std::string_view(static_cast<const CharacterData&>(node).data()) : "";
    switch (node.node_type()) {
      case NodeType::Element: write_element(*node.as_element()); break;
      case NodeType::Text: out_ += escape_xml(data, false); break;
      case NodeType::CDATASection: out_ += concat("<![CDATA[", data, "]]>"); break;
      case NodeType::Comment: out_ += concat("<!--", data, "-->"); break;
      case NodeType::ProcessingInstruction:
        out_ += concat("<?", static_cast<const ProcessingInstruction&>(node).target(), ' ', data, "?>");
        break;
      case NodeType::DocumentType: out_ += doctype_markup(static_cast<const DocumentType&>(node)); break;
      default: levels_.push_back({node.first_child(), "", bindings_.size()});
    }
  }

  void write_element(const Element& element) {
    const size_t outer_bindings = bindings_.size();
    const Atom inherited = namespace_of(Atom());
    for (const auto& [name, value] : element.attribute_list())
      if (name.ns == ns::xmlns() && !name.prefix.empty() && !value.empty())
        bindings_.push_back({name.local, Atom(value)});

    std::string declaration;
    const QualifiedName name{element.local_name(), element.ns(), prefix_for_element(element, declaration)};
    const std::string* own_default = element.attribute_ns(ns::xmlns(), "xmlns"_atom);
    const bool keeps_own_default =
        own_default && (!name.prefix.empty() || (*own_default == name.ns.view() && name.ns != inherited));
    if (keeps_own_default)
      bindings_.push_back({Atom(), Atom(*own_default)});
    else if (name.prefix.empty() && name.ns != inherited)
      declaration = declare(Atom(), name.ns);

    out_ += concat('<', name.to_string(), declaration);
    for (const Attribute& attribute : element.attribute_list())
      if (keeps_own_default || attribute.name.local != "xmlns"_atom) write_attribute(attribute);
    levels_.push_back({first_child_to_write(element), finish_start_tag(element, name), outer_bindings});
  }

  // Returns the end tag, if one is needed.
  std::string finish_start_tag(const Element& element, const QualifiedName& name) {
    const bool is_html = element.is_html_element();
    if (element.has_child_nodes() ||
        (is_html && !parsing::tags::void_elements.contains(parsing::tag_named(name.local)))) {
      out_ += '>';
      return concat("</", name.to_string(), '>');
    }
    out_ += is_html ? " />" : "/>";
    return "";
  }

  Atom prefix_for_element(const Element& element, std::string& declaration) {
    const QualifiedName& name = element.qualified_name();
    if (name.ns.empty() || name.ns == namespace_of(Atom())) return {};
    const std::string* own_default = element.attribute_ns(ns::xmlns(), "xmlns"_atom);
    if (name.prefix.empty() && own_default && *own_default == name.ns.view()) return {};
    if (const Atom bound = bound_prefix(name); !bound.empty() || name.prefix.empty()) return bound;
    const Atom prefix = element.attribute_ns(ns::xmlns(), name.prefix) ? new_prefix() : name.prefix;
    declaration = declare(prefix, name.ns);
    return prefix;
  }

  void write_attribute(const Attribute& attribute) {
    QualifiedName name = attribute.name;
    if (!name.ns.empty() && name.ns != ns::xmlns()) {
      const Atom wanted = name.prefix.empty() && name.ns == ns::xlink() ? "xlink"_atom : name.prefix;
      name.prefix = bound_prefix(name);
      if (name.prefix.empty()) {
        name.prefix = wanted.empty() || !namespace_of(wanted).empty() ? new_prefix() : wanted;
        out_ += declare(name.prefix, name.ns);
      }
    }
    out_ += concat(' ', name.to_string(), "=\"", escape_xml(attribute.value, true), '"');
  }

  Atom namespace_of(Atom prefix) const {
    for (size_t index = bindings_.size(); index-- > 0;)
      if (bindings_[index].prefix == prefix) return bindings_[index].ns;
    return {};
  }

  // A prefix that means the name's namespace here: its own if possible. Empty if there is none.
  Atom bound_prefix(const QualifiedName& name) const {
    if (!name.prefix.empty() && namespace_of(name.prefix) == name.ns) return name.prefix;
    for (size_t index = bindings_.size(); index-- > 0;) {
      const auto [prefix, ns] = bindings_[index];
      if (!prefix.empty() && ns == name.ns && namespace_of(prefix) == ns) return prefix;
    }
    return {};
  }

  Atom new_prefix() {
    Atom prefix;
    do prefix = Atom(concat("ns", ++generated_prefixes_));
    while (!namespace_of(prefix).empty());
    return prefix;
  }

  std::string declare(Atom prefix, Atom ns) {
    bindings_.push_back({prefix, ns});
    return concat(prefix.empty() ? " xmlns" : " xmlns:", prefix, "=\"", escape_xml(ns, true), '"');
  }

  std::vector<Level> levels_;
  std::vector<Binding> bindings_{{"xml"_atom, ns::xml()}};
  int generated_prefixes_ = 0;
  std::string out_;
};

}  // namespace

std::string escape_xml(std::string_view text, bool in_attribute) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += in_attribute ? "&quot;" : "\""; break;
      case '\t':
      case '\n':
      case '\r': escaped += in_attribute ? concat("&#", static_cast<int>(c), ';') : concat(c); break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string serialize_xml(const Node& node) { return XmlWriter().run(node, true); }
std::string serialize_xml_children(const Node& node) { return XmlWriter().run(node, false); }

}  // namespace skiff::web
