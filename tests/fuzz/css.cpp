// A text that is read as a style sheet, a style attribute, a selector and a condition.
#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/css/cssom/conditions.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/properties/declaration_block.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine_realm.h"
#include "target.h"

namespace skiff::fuzz {
namespace {

using namespace web::css;

Result<void> check_selectors(std::string_view text) {
  const auto list = parse_selector_list(text);
  if (!list) return {};
  const std::string written = serialize(*list);
  const auto again = parse_selector_list(written);
  return require_equal(written, again ? serialize(*again) : "invalid", "a selector reads back as itself");
}

// Scripts copy styles by reading and assigning them.
Result<void> check_declarations(std::string_view text) {
  const DeclarationBlock block = DeclarationBlock::parse(text, text.size() % 2 == 0);
  TRY(require(is_valid_utf8(block.serialize()), "declarations are UTF-8"));
  for (const PropertyDeclaration& declaration : block.declarations()) {
    const std::string value = block.value_of(declaration.name());
    if (value.empty() || declaration.property == Property::Custom) continue;
    if (!DeclarationBlock().set(declaration.name(), value, false))
      return fail(concat("a property takes its own value\n  ", declaration.name(), ": ", value));
  }
  return {};
}

Result<void> check(std::string_view input) {
  const std::string text = decode_utf8(input);
  TRY(check_selectors(text));
  TRY(check_declarations(text));
  const TokenList tokens(text);
  evaluate_supports(tokens.stream());
  matches_media(parse_media_queries(tokens.stream()), {800, 600});

  const EngineRealm realm;
  web::CSSStyleSheet& sheet = *web::CSSStyleSheet::from_text({&realm.new_document()}, text, "");
  return require(is_valid_utf8(sheet.rule_list().serialize_indented()), "a sheet is UTF-8");
}

}  // namespace

Target css_target() {
  return {
      check,
      {"a#b.c[d^='e' i] > :is(f, :not(.g)):nth-child(2n+1 of h) ~ *|i::before, :has(+ j):lang(en)",
       ":host(.a) ::slotted(b), c::part(d):hover, .\\31 0",
       "margin: 1px calc(2em + 3% * 4) auto; color: rgb(1 2 3 / 50%) !important; --a: {b}; top: var(--a, 0)",
       "background: url(a) 1px 2px / cover no-repeat, linear-gradient(to top, red, #1234); font: bold 1em/2 "
       "a, 'b'",
       "grid: 'a b' 1fr [c] / repeat(2, minmax(1px, auto)); grid-area: a / span 2; flex: 1; inset: 0",
       "transform: rotate(1turn) scale(2); transition: top 1s ease-in; animation: a 2s steps(2); content: "
       "'a' attr(b)",
       "color: color-mix(in oklch, hsl(1 2% 3%), lab(1 2 3)); border: thin solid; width: clamp(1px, 2vw, "
       "min(3px))",
       "@namespace s url(a); @layer a, b; @media screen and (1px < width <= 2em) { s|a { top: 0; & b { left: "
       "0 } } }",
       "@supports (top: 0) or (not selector(a)) { @container (width > 0) { a {} } } @keyframes a { from, 5% "
       "{ top: 0 } }",
       "@font-face { src: url(a) } @property --a { syntax: '*'; inherits: true }",
       "not print, (min-aspect-ratio: 1/2) and (resolution: 2dppx)", "filter: blur([", "filter: blur('b",
       "filter: blur(\\ )", "filter: \\#a(b)"},
      "{ } ( ) [ ] ; : :: , / * + - > & \\ ' \" /* */ <!-- !important @media @import calc( var( env( url( "
      "round( "
      "pow( rgb( oklab( color( from currentcolor light-dark( none auto inherit 0 -1 1e39 1e-9 NaN infinity "
      "px % "
      "deg fr s :not( :where( border-radius: border-image: mask: list-style: columns: gap: place-items: "
      "text-decoration: box-shadow: filter: clip-path: aspect-ratio: z-index: opacity: display: all: "
      "grid-template-areas: counter-reset: font-family: cursor: overflow: white-space: translate:"};
}

}  // namespace skiff::fuzz
