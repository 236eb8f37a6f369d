#include "observe/tag.h"

#include <algorithm>
#include <array>

namespace skiff::observe {
namespace {

// clang-format off
constexpr auto names = std::to_array<std::string_view>({
  "a", "abbr", "address", "area", "article", "aside", "audio", "b", "base", "basefont", "bgsound",
  "blockquote", "body", "br", "button", "canvas", "caption", "center", "code", "col", "colgroup",
  "datalist", "dd", "del", "details", "dfn", "dialog", "dir", "div", "dl", "dt", "em", "embed", "fieldset",
  "figcaption", "figure", "footer", "form", "frame", "frameset", "h1", "h2", "h3", "h4", "h5", "h6", "head",
  "header", "hgroup", "hr", "html", "i", "iframe", "img", "input", "ins", "kbd", "keygen", "label",
  "legend", "li", "link", "listing", "main", "map", "mark", "math", "menu", "meta", "meter", "nav",
  "noembed", "noframes", "noscript", "object", "ol", "optgroup", "option", "output", "p", "param",
  "picture", "plaintext", "pre", "progress", "q", "rp", "s", "samp", "script", "search", "section",
  "select", "slot", "source", "span", "strike", "strong", "style", "sub", "summary", "sup", "svg", "table",
  "tbody", "td", "template", "textarea", "tfoot", "th", "thead", "time", "title", "tr", "track", "tt", "ul",
  "video", "wbr", "xmp",
});
// clang-format on
static_assert(std::ranges::is_sorted(names) && names.size() == static_cast<size_t>(Tag::Xmp));

}  // namespace

Tag tag_for(Namespace name_space, std::string_view name) {
  if (name_space == Namespace::Svg && name == "svg") return Tag::Svg;
  if (name_space == Namespace::Svg && name == "a") return Tag::A;
  if (name_space == Namespace::MathMl && name == "math") return Tag::Math;
  if (name_space != Namespace::Html) return Tag::Other;
  const auto* found = std::ranges::lower_bound(names, name);
  if (found == names.end() || *found != name) return Tag::Other;
  return static_cast<Tag>(found - names.begin() + 1);
}

// https://html.spec.whatwg.org/#rendering
Display default_display(Tag tag) {
  // clang-format off
  switch (tag) {
    case Tag::Base: case Tag::Basefont: case Tag::Datalist: case Tag::Head: case Tag::Link: case Tag::Meta:
    case Tag::Noembed: case Tag::Noframes: case Tag::Noscript: case Tag::Param: case Tag::Rp:
    case Tag::Script: case Tag::Style: case Tag::Template: case Tag::Title:
      return Display::None;
    case Tag::Address: case Tag::Article: case Tag::Aside: case Tag::Blockquote: case Tag::Body:
    case Tag::Caption: case Tag::Center: case Tag::Col: case Tag::Colgroup: case Tag::Dd: case Tag::Details:
    case Tag::Dialog: case Tag::Dir: case Tag::Div: case Tag::Dl: case Tag::Dt: case Tag::Fieldset:
    case Tag::Figcaption: case Tag::Figure: case Tag::Footer: case Tag::Form: case Tag::Frame:
    case Tag::Frameset: case Tag::H1: case Tag::H2: case Tag::H3: case Tag::H4: case Tag::H5: case Tag::H6:
    case Tag::Header: case Tag::Hgroup: case Tag::Hr: case Tag::Html: case Tag::Legend: case Tag::Li:
    case Tag::Listing: case Tag::Main: case Tag::Menu: case Tag::Nav: case Tag::Ol: case Tag::Optgroup:
    case Tag::Option: case Tag::P: case Tag::Plaintext: case Tag::Pre: case Tag::Search: case Tag::Section:
    case Tag::Summary: case Tag::Table: case Tag::Tbody: case Tag::Td: case Tag::Tfoot: case Tag::Th:
    case Tag::Thead: case Tag::Tr: case Tag::Ul: case Tag::Xmp:
      return Display::Block;
    case Tag::Button: case Tag::Input: case Tag::Meter: case Tag::Progress: case Tag::Select:
    case Tag::Textarea:
      return Display::InlineBlock;
    case Tag::Slot:
      return Display::Contents;
    default:
      return Display::Inline;
  }
  // clang-format on
}

}  // namespace skiff::observe
