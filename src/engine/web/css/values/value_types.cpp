#include "engine/web/css/values/value_types.h"

#include "base/strings.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/css/values/color.h"
#include "engine/web/css/values/math.h"

namespace skiff::web::css {
namespace {

using Kind = Value::Kind;
using Parsed = std::optional<Value>;

template <Dimension Wanted, bool AllowsPercentage = false>
Parsed read_numeric(const Token& token) {
  const bool zero_needs_no_unit = Wanted == Dimension::Length || Wanted == Dimension::Angle;
  if (zero_needs_no_unit && token.is(TokenType::Number) && token.number == 0)
    return Value::numeric(0, canonical_unit(Wanted));
  return parse_numeric(token, Wanted, AllowsPercentage);
}

Parsed read_integer(const Token& token) {
  return token.is(TokenType::Number) && !token.is_integer ? std::nullopt
                                                          : read_numeric<Dimension::Number>(token);
}

Parsed read_name(const Token& token) {
  if (!token.is(TokenType::Ident) || token.is_ident("default") ||
      Value::keyword(Atom::find(to_ascii_lower(token.value))).is_css_wide())
    return std::nullopt;
  return Value{.kind = Kind::Name, .name = Atom(token.value)};
}

Parsed read_line_name(const Token& token) {
  return token.is_ident("span") || token.is_ident("auto") ? std::nullopt : read_name(token);
}

Parsed read_line_names(const Token& token) {
  if (!token.is(TokenType::Brackets)) return std::nullopt;
  std::vector<Value> names;
  for (TokenStream tokens = TokenStream::contents_of(token).trimmed(); !tokens.at_end();
       tokens.skip_whitespace()) {
    const Parsed name = read_line_name(tokens.next());
    if (!name) return std::nullopt;
    names.push_back(*name);
  }
  return Value::with_items(Kind::Brackets, std::move(names));
}

Parsed read_string(const Token& token) {
  if (!token.is(TokenType::String)) return std::nullopt;
  return Value::with_text(Kind::String, std::string(token.value));
}

Parsed read_url(const Token& token) {
  if (token.is(TokenType::Url)) return Value::with_text(Kind::Url, std::string(token.value));
  if (!token.is_function("url")) return std::nullopt;
  TokenStream inner = TokenStream::contents_of(token).trimmed();
  const Token& address = inner.next();
  if (!address.is(TokenType::String) || !inner.at_end()) return std::nullopt;
  return Value::with_text(Kind::Url, std::string(address.value));
}

// A function with one of the names, kept as written: for what Skiff stores but does not act on.
Parsed read_opaque_function(const Token& token, std::string_view names) {
  if (!token.is(TokenType::Function) || !has_token(names, to_ascii_lower(token.value))) return std::nullopt;
  const Value contents = Value::with_text(
      Kind::Unparsed, strip_and_collapse_whitespace(TokenStream::contents_of(token).source()));
  // A bracket or a string that is left open would swallow whatever is serialised after it.
  const TokenList written(concat('(', contents.text(), ");"));
  TokenStream rest = written.stream();
  if (rest.next(); !rest.skip(TokenType::Semicolon) || !rest.at_end()) return std::nullopt;
  return Value::with_items(Kind::Function, {contents}, Atom(to_ascii_lower(token.value)));
}

Parsed read_other_image(const Token& token) {
  return read_opaque_function(
      token,
      "radial-gradient repeating-radial-gradient conic-gradient repeating-conic-gradient image-set "
      "-webkit-image-set -webkit-gradient -webkit-linear-gradient -webkit-repeating-linear-gradient "
      "-webkit-radial-gradient -webkit-repeating-radial-gradient");
}

Parsed read_filter_function(const Token& token) {
  return read_opaque_function(
      token, "blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia");
}

Parsed read_other_shape(const Token& token) {
  return read_opaque_function(token, "circle ellipse inset path polygon rect shape xywh");
}

using Reader = Parsed (*)(const Token&);
constexpr auto basic_types = std::to_array<std::pair<std::string_view, Reader>>({
    {"number", read_numeric<Dimension::Number>},
    {"integer", read_integer},
    {"percentage", read_numeric<Dimension::Percent>},
    {"length", read_numeric<Dimension::Length>},
    {"lp", read_numeric<Dimension::Length, true>},
    {"angle", read_numeric<Dimension::Angle>},
    {"time", read_numeric<Dimension::Time>},
    {"resolution", read_numeric<Dimension::Resolution>},
    {"flex", read_numeric<Dimension::Flex>},
    {"color", parse_color},
    {"name", read_name},
    {"line-name", read_line_name},
    {"line-names", read_line_names},
    {"string", read_string},
    {"url", read_url},
    {"filter-function", read_filter_function},
    {"other-shape", read_other_shape},
    {"other-image", read_other_image},
});

// clang-format off
constexpr auto described_types = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"lp-auto", "auto | <lp>"},
    {"alpha", "<number> | <percentage>"},
    {"intrinsic", "min-content | max-content | fit-content | stretch | -webkit-fill-available | -webkit-fit-content | -webkit-min-content | -webkit-max-content"},
    {"size", "<lp+> | auto | <intrinsic>"},
    {"max-size", "<lp+> | none | <intrinsic>"},
    {"line-width", "<length+> | thin | medium | thick"},
    {"line-style", "none | solid | hidden | dotted | dashed | double | groove | ridge | inset | outset"},
    {"radius", "<lp+>{1,2}"},
    {"overflow", "visible | hidden | auto | scroll | clip | overlay"},
    {"box", "border-box | padding-box | content-box"},
    {"x", "left | center | right | <lp>"},
    {"y", "top | center | bottom | <lp>"},
    {"position", "<x> | <y> | <x> <y> | [ center | [ left | right ] <lp>? ] && [ center | [ top | bottom ] <lp>? ]"},
    {"stops", "[ <color> <lp>{0,2} | <lp> ]#"},
    {"direction", "<angle> | to [ [ left | right ] || [ top | bottom ] ]"},
    {"gradient-line", "[ [ <direction> || in <name> [ <name> hue ]? ] , ]? <stops>"},
    {"image", "<url> | linear-gradient( <gradient-line> ) | repeating-linear-gradient( <gradient-line> ) | <other-image>"},
    {"repeat", "repeat-x | repeat-y | [ repeat | no-repeat | space | round ]{1,2}"},
    {"image-size", "[ <lp+> | auto ]{1,2} | cover | contain"},
    {"shadow", "<color>? && <length>{2,4} && inset?"},
    {"filter", "none | [ <url> | <filter-function> ]+"},
    {"blend", "normal | multiply | screen | overlay | darken | lighten | color-dodge | color-burn | hard-light | soft-light | difference | exclusion | hue | saturation | color | luminosity | plus-lighter"},
    {"transform", "translate( <lp>#{1,2} ) | translateX( <lp> ) | translateY( <lp> ) | translateZ( <length> ) | translate3d( <lp>#{3} ) | "
                  "scale( <alpha>#{1,2} ) | scaleX( <alpha> ) | scaleY( <alpha> ) | scaleZ( <alpha> ) | scale3d( <alpha>#{3} ) | "
                  "rotate( <angle> ) | rotateX( <angle> ) | rotateY( <angle> ) | rotateZ( <angle> ) | rotate3d( <number>#{3} , <angle> ) | "
                  "skew( <angle>#{1,2} ) | skewX( <angle> ) | skewY( <angle> ) | matrix( <number>#{6} ) | matrix3d( <number>#{16} ) | "
                  "perspective( none | <length+> )"},
    {"baseline", "[ first | last ]? baseline"},
    {"edge", "center | start | end | flex-start | flex-end"},
    {"self-edge", "<edge> | self-start | self-end"},
    {"safety", "safe | unsafe"},
    {"distribution", "space-between | space-around | space-evenly | stretch"},
    {"breadth", "<lp+> | <flex+> | auto | min-content | max-content"},
    {"track", "<breadth> | minmax( <breadth> , <breadth> ) | fit-content( <lp+> )"},
    {"track-repeat", "repeat( [ <integer+> | auto-fill | auto-fit ] , [ <line-names>? <track> ]+ <line-names>? )"},
    {"tracks", "none | subgrid <line-names>* | [ <line-names>? [ <track> | <track-repeat> ] ]+ <line-names>?"},
    {"grid-line", "auto | span && [ <integer+> || <line-name> ] | <integer> || <line-name>"},
    {"easing", "ease | linear | ease-in | ease-out | ease-in-out | step-start | step-end | cubic-bezier( <number>#{4} ) | steps( <integer+> [ , <name> ]? ) | linear( [ <number> && <percentage>{0,2} ]# )"},
    {"content", "<string> | <image> | attr( <name> ) | counter( <name>#{1,2} ) | counters( <name> , <string> [ , <name> ]? ) | open-quote | close-quote | no-open-quote | no-close-quote"},
    {"counters", "none | [ <name> <integer>? ]+"},
    {"break", "auto | avoid | always | page | avoid-page | left | right | recto | verso | column | avoid-column"},
    {"paint", "none | <color> | <url> [ none | <color> ]? | context-fill | context-stroke"},
    {"overscroll", "auto | contain | none"},
    {"words", "<name>+"},
});
// clang-format on

}  // namespace

std::optional<Value> BasicType::parse(const Token& token) const {
  const bool is_literal =
      token.is(TokenType::Number) || token.is(TokenType::Percentage) || token.is(TokenType::Dimension);
  return !allows_negative && is_literal && token.number < 0 ? std::nullopt : read(token);
}

std::optional<BasicType> find_basic_type(std::string_view name) {
  const bool allows_negative = !name.ends_with('+');
  for (const auto& [known, read] : basic_types)
    if (known == name.substr(0, name.find('+'))) return BasicType{read, allows_negative};
  return std::nullopt;
}

std::string_view describe_type(std::string_view name) {
  for (const auto& [known, description] : described_types)
    if (known == name) return description;
  std::abort();  // One of our grammars names a type that is not here.
}

}  // namespace skiff::web::css
