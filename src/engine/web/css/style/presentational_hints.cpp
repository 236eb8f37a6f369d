#include "engine/web/css/style/presentational_hints.h"

#include "base/css_escape.h"
#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/microsyntaxes.h"

namespace skiff::web::css {
namespace {

// Each value is parsed alone, so that no attribute can add a declaration of its own.
using Hints = std::vector<std::pair<std::string_view, std::string>>;

// Equal hints share a block, so that their elements can share a style.
struct ParsedHints final : js::Cell {
  std::map<Hints, DeclarationBlock> blocks;
};

// https://html.spec.whatwg.org/#rules-for-parsing-dimension-values
std::string to_length(std::string_view text) {
  text = trim(text);
  const size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  return end == 0 ? "" : concat(text.substr(0, end), text.substr(end).starts_with('%') ? "%" : "px");
}

std::string to_color(std::string_view text) {
  text = trim(text);
  return (text.size() == 6 && std::ranges::all_of(text, is_ascii_hex_digit) ? "#" : "") + std::string(text);
}

std::string to_font_size(std::string_view text) {
  constexpr std::array sizes{"x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"};
  const std::optional<int64_t> number = parse_html_integer(text);
  const bool is_relative = trim(text).starts_with('+') || trim(text).starts_with('-');
  return number ? sizes.at(std::clamp<int64_t>(*number + (is_relative ? 3 : 0), 1, 7) - 1) : "";
}

bool is_embedded(std::string_view tag) {
  return is_one_of(tag, {"img", "iframe", "embed", "object", "video", "input"});
}
bool is_table_part(std::string_view tag) {
  return is_one_of(tag, {"td", "th", "tr", "tbody", "thead", "tfoot", "col", "colgroup"});
}

void add_alignment(Hints& hints, std::string_view tag, const std::string& side) {
  const bool is_centered = side == "center" || side == "middle";
  if ((is_embedded(tag) || tag == "table") && (side == "left" || side == "right"))
    hints.emplace_back("float", side);
  else if (is_embedded(tag))
    hints.emplace_back("vertical-align", is_centered || side == "absmiddle" ? "middle" : side);
  else if (tag == "table" || tag == "hr")
    hints.emplace_back("margin-inline", is_centered ? "auto" : (side == "left" ? "0 auto" : "auto 0"));
  else if (side == "justify" || !(tag == "div" || tag == "p" || is_table_part(tag)))
    hints.emplace_back("text-align", side);
  else
    hints.emplace_back("text-align", "-webkit-" + (is_centered ? "center" : side));
}

void add_size(Hints& hints, const Element& element, Atom name, std::string_view value) {
  const std::string_view tag = element.local_name();
  if (tag == "input" && !equals_ignoring_case(element.attribute_or_empty("type"_atom), "image")) return;
  if (is_embedded(tag) ||
      ((is_table_part(tag) || tag == "table" || tag == "hr") && parse_html_integer(value) != 0))
    hints.emplace_back(name, to_length(value));
  const std::optional<int64_t> height = parse_html_integer(element.attribute_or_empty("height"_atom));
  if (name == "width"_atom && height && (tag == "img" || tag == "video") && !value.contains('%'))
    hints.emplace_back("aspect-ratio", concat("auto ", parse_html_integer(value).value_or(0), '/', *height));
}

void add_html_hint(Hints& hints, const Element& element, Atom name, const std::string& value) {
  const std::string_view tag = element.local_name();
  if (name == "width"_atom || name == "height"_atom)
    add_size(hints, element, name, value);
  else if (name == "align"_atom)
    add_alignment(hints, tag, to_ascii_lower(value));
  else if (name == "valign"_atom && is_table_part(tag))
    hints.emplace_back("vertical-align", value);
  else if (name == "bgcolor"_atom && (is_table_part(tag) || is_one_of(tag, {"table", "body"})))
    hints.emplace_back("background-color", to_color(value));
  else if (name == "background"_atom && !value.empty())
    hints.emplace_back("background-image", concat("url(", css_string(value), ')'));
  else if ((name == "color"_atom && tag == "font") || (name == "text"_atom && tag == "body"))
    hints.emplace_back("color", to_color(value));
  else if (name == "face"_atom && tag == "font")
    hints.emplace_back("font-family", value);
  else if (name == "size"_atom && tag == "font")
    hints.emplace_back("font-size", to_font_size(value));
  else if (name == "cellspacing"_atom && tag == "table")
    hints.emplace_back("border-spacing", to_length(value));
  else if (name == "border"_atom && (tag == "table" || tag == "img"))
    hints.emplace_back("border", concat(parse_html_integer(value).value_or(tag == "table" ? 1 : 0),
                                        tag == "table" ? "px outset gray" : "px solid"));
  else if (name == "frameborder"_atom && tag == "iframe" && parse_html_integer(value).value_or(0) == 0)
    hints.emplace_back("border-width", "0");
  else if ((name == "hspace"_atom || name == "vspace"_atom) && is_embedded(tag))
    hints.emplace_back(name == "hspace"_atom ? "margin-inline" : "margin-block", to_length(value));
  else if (name == "clear"_atom && tag == "br")
    hints.emplace_back("clear", equals_ignoring_case(value, "all") ? "both" : value);
}

void add_table_hints(Hints& hints, const Element& cell) {
  const Element* table = find_ancestor(cell, "table"_atom);
  if (!table) return;
  if (const std::string* padding = table->attribute("cellpadding"_atom))
    hints.emplace_back("padding", to_length(*padding));
  if (const std::string* border = table->attribute("border"_atom); border && parse_html_integer(*border) != 0)
    hints.emplace_back("border", "1px inset gray");
}

// https://svgwg.org/svg2-draft/styling.html#PresentationAttributes
bool is_svg_presentation(const Element& element, Atom name) {
  if (name == "width"_atom || name == "height"_atom) return element.local_name() == "svg"_atom;
  const std::string_view text = name;
  return (text.starts_with("fill") || text.starts_with("stroke") || text.starts_with("font-") ||
          is_one_of(text, {"color", "display", "visibility", "opacity", "overflow", "stop-color",
                           "text-anchor", "clip-rule", "pointer-events"})) &&
         find_longhand(text);
}

}  // namespace

const DeclarationBlock* presentational_hints(const Element& element) {
  Hints hints;
  const bool is_svg = element.ns() == ns::svg();
  if (element.is_html("td"_atom) || element.is_html("th"_atom)) add_table_hints(hints, element);
  for (const auto& [name, value] : element.attribute_list()) {
    if (name.local == "class"_atom || name.local == "id"_atom || name.local == "href"_atom) continue;
    if (element.is_html_element()) add_html_hint(hints, element, name.local, value);
    if (is_svg && is_svg_presentation(element, name.local)) hints.emplace_back(name.local, value);
  }
  if (hints.empty()) return nullptr;
  const auto [entry, is_new] =
      element.document().supplement<ParsedHints>().blocks.try_emplace(std::move(hints));
  if (is_new) {
    // SVG's lengths need no unit, as in quirks mode.
    for (const auto& [property, value] : entry->first)
      entry->second.set(property, value, /*important=*/false, /*is_quirks=*/is_svg);
  }
  return &entry->second;
}

}  // namespace skiff::web::css
