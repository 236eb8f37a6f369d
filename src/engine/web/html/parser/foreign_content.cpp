#include "base/strings.h"
#include "engine/web/html/parser/tree_builder.h"

// https://html.spec.whatwg.org/#parsing-main-inforeign
namespace skiff::web::parsing {

using enum Tag;

namespace {

// From the lower-case name that the tokenizer gives to the real one.
class NameCorrections {
 public:
  explicit NameCorrections(std::string_view names) {
    for (const std::string_view name : split_on_whitespace(names)) names_.emplace(to_ascii_lower(name), name);
  }

  void apply(Atom& name) const {
    if (const auto found = names_.find(name); found != names_.end()) name = found->second;
  }

 private:
  std::unordered_map<Atom, Atom> names_;
};

const NameCorrections svg_elements(
    "altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend "
    "feColorMatrix "
    "feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight "
    "feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode "
    "feMorphology "
    "feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef "
    "linearGradient radialGradient textPath");

const NameCorrections svg_attributes(
    "attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant edgeMode "
    "filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength keyPoints keySplines "
    "keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits maskUnits "
    "numOctaves pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY pointsAtZ "
    "preserveAlpha preserveAspectRatio primitiveUnits refX refY repeatCount repeatDur requiredExtensions "
    "requiredFeatures specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles "
    "surfaceScale systemLanguage tableValues targetX targetY textLength viewBox viewTarget xChannelSelector "
    "yChannelSelector zoomAndPan");

const NameCorrections mathml_attributes("definitionURL");

// https://html.spec.whatwg.org/#adjust-foreign-attributes
void assign_namespace(QualifiedName& name) {
  const std::string_view text = name.local;
  if (!text.starts_with('x')) return;
  if (is_one_of(text, {"xlink:actuate", "xlink:arcrole", "xlink:href", "xlink:role", "xlink:show",
                       "xlink:title", "xlink:type"}))
    name.ns = ns::xlink();
  if (is_one_of(text, {"xml:lang", "xml:space"})) name.ns = ns::xml();
  if (is_one_of(text, {"xmlns", "xmlns:xlink"})) name.ns = ns::xmlns();
  const size_t colon = text.find(':');
  if (name.ns.empty() || colon == std::string_view::npos) return;
  name.prefix = Atom(text.substr(0, colon));
  name.local = Atom(text.substr(colon + 1));
}

bool leaves_foreign_content(const Token& token) {
  constexpr TagSet html_only =
      tags::headings | TagSet{B,      Big,  Blockquote, Body,  Br,  Center, Code, Dd,    Div,     Dl,
                              Dt,     Em,   Embed,      Head,  Hr,  I,      Img,  Li,    Listing, Menu,
                              Meta,   Nobr, Ol,         P,     Pre, Ruby,   S,    Small, Span,    Strong,
                              Strike, Sub,  Sup,        Table, Tt,  U,      Ul,   Var};
  if (token.is_start(Font))
    return token.attribute("color"_atom) || token.attribute("face"_atom) || token.attribute("size"_atom);
  return token.is_start(html_only) || token.is_end({Br, P});
}

}  // namespace

Tag TreeBuilder::kind_of(const Element& element) {
  const Atom name = element.local_name();
  if (element.ns() == ns::html()) return tag_named(name);
  if (element.ns() == ns::svg() && is_one_of(name, {"foreignObject", "desc", "title"}))
    return HtmlIntegrationPoint;
  if (element.ns() != ns::mathml()) return Foreign;
  if (is_one_of(name, {"mi", "mo", "mn", "ms", "mtext"})) return MathTextIntegrationPoint;
  if (name != "annotation-xml"_atom) return Foreign;
  const std::string encoding = to_ascii_lower(element.attribute_or_empty("encoding"_atom));
  return is_one_of(encoding, {"text/html", "application/xhtml+xml"}) ? HtmlIntegrationPoint : AnnotationXml;
}

bool TreeBuilder::is_foreign(const Token& token) const {
  if (open_.empty() || adjusted_current().is_html() || token.kind == Kind::End) return false;
  const bool is_content = token.kind == Kind::StartTag || token.kind == Kind::Text;
  switch (adjusted_current().tag) {
    case HtmlIntegrationPoint: return !is_content;
    case MathTextIntegrationPoint: return !is_content || token.is_start({Mglyph, Malignmark});
    case AnnotationXml: return !token.is_start(Svg);
    default: return true;
  }
}

void TreeBuilder::in_foreign_content(Token& token) {
  if (leaves_foreign_content(token)) {
    while (open_.top_is({Foreign, AnnotationXml})) open_.pop();
    return process_as_html(token);
  }
  switch (token.kind) {
    case Kind::Text:
      insert_text(replace_all(token.text, {"\0", 1}, "\uFFFD"));
      frameset_ok_ = frameset_ok_ &&
                     std::ranges::all_of(token.text, [](char c) { return !c || is_ascii_whitespace(c); });
      return;
    case Kind::StartTag: return insert_foreign(token, adjusted_current().element->ns());
    case Kind::EndTag: return foreign_end_tag(token);
    case Kind::Comment: return insert_comment(token);
    default: return;
  }
}

void TreeBuilder::foreign_end_tag(Token& token) {
  if (token.tag == Script && open_.top().element->is(ns::svg(), token.name))
    closed_script_ = open_.top().element;
  for (size_t index = open_.size() - 1; index > 0; --index) {
    if (equals_ignoring_case(open_[index].element->local_name(), token.name)) return open_.pop_to_size(index);
    if (open_[index - 1].is_html()) return process_as_html(token);
  }
}

void TreeBuilder::insert_foreign(Token& token, Atom ns) {
  if (ns == ns::svg()) svg_elements.apply(token.name);
  for (Attribute& attribute : token.attributes) {
    if (ns == ns::svg()) svg_attributes.apply(attribute.name.local);
    if (ns == ns::mathml()) mathml_attributes.apply(attribute.name.local);
    assign_namespace(attribute.name);
  }
  Element& element = insert_element(token, ns);
  if (!token.self_closing) return;
  if (element.is(ns::svg(), name_of(Script))) closed_script_ = &element;
  open_.pop();
}

}  // namespace skiff::web::parsing
