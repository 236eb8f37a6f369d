#include "engine/web/css/style/cascade.h"

#include "base/strings.h"
#include "engine/web/animations/animatable.h"
#include "engine/web/css/style/animations.h"
#include "engine/web/css/style/value_computation.h"
#include "engine/web/css/style/variables.h"
#include "engine/web/css/syntax/tokenizer.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/device.h"

namespace skiff::web::css {
namespace {

constexpr float default_font_size = 16;
constexpr float default_monospace_size = 13;
// For the `lh` unit, where the real figure would need the font.
constexpr double normal_line_height = 1.15;

bool is_right_to_left(std::span<const Match> matches, const ComputedStyle& parent) {
  Atom direction = parent.keyword(Property::direction);
  for (const Match& match : matches)
    for (const PropertyDeclaration& declaration : match.block->declarations())
      if (declaration.property == Property::direction && !declaration.value.is_css_wide())
        direction = declaration.value.name;
  return direction == "rtl"_atom;
}

// Whether a font size follows the default size, as `small`, `1.2em` and `120%` can.
bool follows_default_size(const Value& specified, const ComputedStyle& parent) {
  if (specified.kind == Value::Kind::Keyword && !specified.is("larger"_atom) &&
      !specified.is("smaller"_atom) && !specified.is_css_wide())
    return true;
  const bool is_relative = specified.kind == Value::Kind::Keyword || specified.is(Unit::Percent) ||
                           name_of(specified.unit) == "em";
  return is_relative && parent.default_font_multiple > 0;
}

}  // namespace

size_t Cascade::KeyHash::operator()(const std::vector<const void*>& key) const {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(key.data()), key.size() * sizeof(void*)});
}

Cascade::Cascade(Document& document, RuleMatcher& matcher)
    : document_(document), matcher_(matcher), viewport_(viewport_of(document)) {}

StylePtr Cascade::resolve(Element& element, std::span<const Match> matches, PseudoElement pseudo,
                          const StyleContext& context) {
  relevant_.clear();
  key_.assign({&context.parent, context.container_display.view().data()});
  for (const Match& match : matches) {
    if (match.pseudo != pseudo) continue;
    relevant_.push_back(match);
    key_.push_back(match.block);
  }
  if (const DeclarationBlock* animated =
          pseudo == PseudoElement::None ? animated_declarations(element) : nullptr) {
    relevant_.push_back({animated, &document_.base_url()});
    key_.push_back(animated);
  }
  if (const auto found = shared_.find(key_); found != shared_.end()) return found->second;

  reads_attributes_ = false;
  ComputedStyle style = compute(element, relevant_, context);
  const size_t count = relevant_.size();
  add_final_keyframes(element, style, matcher_, relevant_);
  if (relevant_.size() > count) style = compute(element, relevant_, context);

  StylePtr result = std::make_shared<const ComputedStyle>(std::move(style));
  if (!reads_attributes_) shared_.emplace(key_, result);
  return result;
}

void Cascade::pick_winners(std::span<const Match> matches, bool is_right_to_left) {
  winners_ = {};
  user_agent_winners_ = {};
  custom_declarations_.clear();
  std::vector<const Match*> with_important;
  const auto take = [&](const Match& match, bool important) {
    for (const PropertyDeclaration& declaration : match.block->declarations()) {
      if (declaration.important != important) {
        if (!important && (with_important.empty() || with_important.back() != &match))
          with_important.push_back(&match);
      } else if (declaration.property == Property::Custom) {
        custom_declarations_.push_back(&declaration);
      } else {
        const size_t index = std::to_underlying(to_physical(declaration.property, is_right_to_left));
        winners_[index] = {&declaration.value, &match};
        if (match.origin == Match::Origin::UserAgent) user_agent_winners_[index] = winners_[index];
      }
    }
  };
  for (const Match& match : matches) take(match, false);
  std::ranges::sort(with_important, {}, &Match::important_strength);
  for (const Match* match : with_important) take(*match, true);
}

// What turns out invalid here is as if unset.
Value Cascade::parse_substituted(Property property, const Value& unparsed, VariableResolver& variables) {
  const std::optional<std::string> text = variables.substitute(unparsed.text());
  const std::string_view name = unparsed.name.empty() ? name_of(property) : unparsed.name.view();
  if (!text) return Value::keyword("unset"_atom);
  const auto [entry, is_new] = substituted_.try_emplace(concat(name, ':', *text));
  if (is_new) entry->second = parse_property(name, TokenList(*text).stream());
  for (const PropertyDeclaration& declaration : entry->second)
    if (to_physical(declaration.property, false) == property &&
        declaration.value.kind != Value::Kind::Unparsed)
      return declaration.value;
  return Value::keyword("unset"_atom);
}

void Cascade::apply(Property property, ComputedStyle& style, Computation& computation,
                    VariableResolver& variables) {
  const Winner winner = std::exchange(winners_[std::to_underlying(property)], {});
  if (!winner.value) return;
  Value value = winner.value->kind == Value::Kind::Unparsed
                    ? parse_substituted(property, *winner.value, variables)
                    : *winner.value;
  if (value.is("revert"_atom) || value.is("revert-layer"_atom)) {
    const Value* reverted = user_agent_winners_[std::to_underlying(property)].value;
    value = reverted ? *reverted : Value::keyword("unset"_atom);
  }
  const ComputedStyle& parent = *computation.parent;
  if (property == Property::font_size && !follows_default_size(value, parent))
    style.default_font_multiple = 0;
  else if (property == Property::font_size)
    style.default_font_multiple = 1;

  if (!value.is_css_wide()) {
    computation.base_url = winner.match->base_url;
    reads_attributes_ =
        reads_attributes_ || (property == Property::content && value.serialize().contains("attr("));
    style.set(property, compute_value(property, value, computation));
  } else if (value.is("inherit"_atom) || (value.is("unset"_atom) && is_inherited(property))) {
    style.inherits_explicitly = style.inherits_explicitly || !is_inherited(property);
    style.set(property, parent[property]);
  } else {
    style.set(property, computed_initial_value(property));
  }
}

// A lone `monospace` has a smaller default size, and sizes that follow the default shrink with it.
void Cascade::apply_font(ComputedStyle& style, Computation& computation, VariableResolver& variables) {
  const ComputedStyle& parent = *computation.parent;
  const Value* specified = winners_[std::to_underlying(Property::font_size)].value;
  const bool names_a_size = specified && specified->kind == Value::Kind::Keyword &&
                            !specified->is_css_wide() && !specified->name.view().ends_with("er");
  computation.lengths.font_size = parent.font_size();
  apply(Property::font_family, style, computation, variables);
  apply(Property::font_size, style, computation, variables);

  const auto default_size = [](const ComputedStyle& of) {
    return of[Property::font_family].is("monospace"_atom) ? default_monospace_size : default_font_size;
  };
  if (style.default_font_multiple > 0) {
    const auto scale = static_cast<float>(variables.text_scale);
    const float own = default_size(style) * scale;
    const float inherited = default_size(parent) * (&parent == &ComputedStyle::initial() ? 1 : scale);
    style.default_font_multiple = style.font_size() / (names_a_size ? default_font_size : inherited);
    if (names_a_size || own != inherited)
      style.set(Property::font_size, Value::px(style.default_font_multiple * own));
  }
  computation.lengths.font_size = style.font_size();
}

ComputedStyle Cascade::compute(Element& element, std::span<const Match> matches,
                               const StyleContext& context) {
  pick_winners(matches, is_right_to_left(matches, context.parent));
  ComputedStyle style = ComputedStyle::inheriting_from(context.parent);
  VariableResolver variables(matcher_.rules_of(document_), style);
  if (viewport_.device) variables.text_scale = text_scale(document_);
  variables.resolve(custom_declarations_, style);

  // A border with a style and no width has the initial width, which the initial style holds as 0.
  for (size_t side = 0; side < 4; ++side) {
    static const Value initial = Value::keyword("initial"_atom);
    Winner& width = winners_[std::to_underlying(Property::border_top_width) + side];
    if (!width.value && winners_[std::to_underlying(Property::border_top_style) + side].value)
      width.value = &initial;
  }

  Computation computation{{.root_font_size = context.root_font_size.value_or(default_font_size),
                           .viewport_width = viewport_.width,
                           .viewport_height = viewport_.height},
                          &context.parent,
                          &element};
  apply_font(style, computation, variables);
  computation.lengths.root_font_size = context.root_font_size.value_or(style.font_size());
  apply(Property::line_height, style, computation, variables);
  const Value& height = style[Property::line_height];
  computation.lengths.line_height =
      height.is(Unit::Px)
          ? height.number
          : style.font_size() * (height.is(Unit::Number) ? height.number : normal_line_height);
  for (size_t i = 0; i < physical_count; ++i)
    if (winners_[i].value) apply(static_cast<Property>(i), style, computation, variables);
  adjust_style(style, context.container_display);
  return style;
}

}  // namespace skiff::web::css
