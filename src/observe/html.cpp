#include "observe/html.h"

#include "base/strings.h"
#include "observe/controls.h"

// https://html.spec.whatwg.org/#serialising-html-fragments
namespace skiff::observe {
namespace {

bool is_void(Tag tag) {
  return is_any(tag, {Tag::Area, Tag::Base, Tag::Basefont, Tag::Bgsound, Tag::Br, Tag::Col, Tag::Embed,
                      Tag::Frame, Tag::Hr, Tag::Img, Tag::Input, Tag::Keygen, Tag::Link, Tag::Meta,
                      Tag::Param, Tag::Source, Tag::Track, Tag::Wbr});
}

bool holds_raw_text(Tag tag) {
  return is_any(tag, {Tag::Style, Tag::Script, Tag::Xmp, Tag::Iframe, Tag::Noembed, Tag::Noframes,
                      Tag::Plaintext, Tag::Noscript});
}

void append_escaped(std::string& out, std::string_view text, bool in_attribute) {
  size_t copied = 0;
  const auto replace = [&](size_t position, size_t length, std::string_view entity) {
    out.append(text, copied, position - copied) += entity;
    copied = position + length;
  };
  for (size_t position = 0; position < text.size(); ++position) {
    const char c = text[position];
    if (c == '&') replace(position, 1, "&amp;");
    if (c == '<') replace(position, 1, "&lt;");
    if (c == '>') replace(position, 1, "&gt;");
    if (c == '"' && in_attribute) replace(position, 1, "&quot;");
    if (c == '\xC2' && text.substr(position).starts_with("\u00A0")) replace(position, 2, "&nbsp;");
  }
  out.append(text, copied);
}

void append_attribute(std::string& out, std::string_view name, std::string_view value) {
  out.append(" ").append(name).append("=\"");
  append_escaped(out, value, true);
  out += '"';
}

void append_start_tag(std::string& out, const Snapshot& page, NodeIndex index, bool with_base) {
  out.append("<").append(page[index].name);
  for (const Attribute& attribute : page.attributes(index))
    append_attribute(out, attribute.name, shown_attribute_value(page, index, attribute));
  out += '>';
  if (!with_base || page[index].tag != Tag::Head) return;
  out += "<base";
  append_attribute(out, "href", page.document_of(index).base_url);
  out += '>';
}

void append_text(std::string& out, const Snapshot& page, const Node& text) {
  if (text.parent != no_node && holds_raw_text(page[text.parent].tag))
    out += text.text;
  else
    append_escaped(out, text.text, false);
}

}  // namespace

std::string to_html(const Snapshot& page, NodeIndex root, const NodeSet& dropped,
                    const HtmlOptions& options) {
  std::string out;
  const auto enter = [&](NodeIndex index) {
    const Node& node = page[index];
    if (dropped[index] && index != root) return false;
    switch (node.kind) {
      case NodeKind::Document: return index == root || options.with_frames;
      case NodeKind::ShadowRoot: return index == root;
      case NodeKind::Element:
        append_start_tag(out, page, index, options.with_base);
        return !is_void(node.tag) || (node.tag == Tag::Frame && options.with_frames);
      case NodeKind::Text: append_text(out, page, node); break;
      case NodeKind::Comment: out += concat("<!--", node.text, "-->"); break;
      case NodeKind::Doctype: out += concat("<!DOCTYPE ", node.name, '>'); break;
      case NodeKind::ProcessingInstruction: out += concat("<?", node.name, ' ', node.text, '>'); break;
    }
    return false;
  };
  walk(page, root, enter, [&](NodeIndex index) {
    if (is_element(page[index])) out.append("</").append(page[index].name) += '>';
  });
  return out;
}

}  // namespace skiff::observe
