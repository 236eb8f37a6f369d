#include "engine/web/css/style/value_computation.h"

#include "base/strings.h"
#include "engine/web/css/values/math.h"
#include "engine/web/dom/element.h"

namespace skiff::web::css {
namespace {

using Kind = Value::Kind;

Value keyword(Atom name) { return Value::keyword(name); }

template <class Function>
Value map_items(const Value& value, Function function) {
  std::vector<Value> items;
  for (const Value& item : value.items()) items.push_back(function(item));
  return Value::with_items(value.kind, std::move(items), value.name);
}

Value absolutize(const Value& value, const Computation& context) {
  switch (value.kind) {
    case Kind::Numeric:
    case Kind::Math: return simplify_math(value, &context.lengths);
    case Kind::Color: return {.kind = Kind::Color, .alpha = value.alpha, .number = value.number};
    case Kind::Url: {
      const bool stays =
          value.text().empty() || value.text().starts_with('#') || value.text().starts_with("data:");
      const std::optional<url::Url> url =
          stays ? std::nullopt : url::Url::parse(value.text(), context.base_url);
      return url ? Value::with_text(Kind::Url, url->href()) : value;
    }
    case Kind::Function:
      if (value.name == "attr"_atom && context.element)
        return Value::with_text(Kind::String, std::string(context.element->attribute_or_empty(
                                                  Atom(to_ascii_lower(value.items().front().name)))));
      [[fallthrough]];
    case Kind::List:
    case Kind::Commas:
      return map_items(value, [&context](const Value& item) { return absolutize(item, context); });
    default: return value;
  }
}

double font_size_of(const Value& value, double parent_size) {
  static constexpr auto sizes = std::to_array<std::pair<std::string_view, double>>({{"xx-small", 9},
                                                                                    {"x-small", 10},
                                                                                    {"small", 13},
                                                                                    {"medium", 16},
                                                                                    {"large", 18},
                                                                                    {"x-large", 24},
                                                                                    {"xx-large", 32},
                                                                                    {"xxx-large", 48}});
  if (value.is("larger"_atom) || value.is("smaller"_atom))
    return value.is("larger"_atom) ? parent_size * 1.2 : parent_size / 1.2;
  for (const auto& [name, size] : sizes)
    if (value.kind == Kind::Keyword && value.name.view() == name) return size;
  // Chromium's limit.
  return std::clamp<double>(value.to_px(parent_size).value_or(0), 0, 10000);
}

double font_weight_of(const Value& value, double inherited) {
  if (value.is("bolder"_atom)) return inherited < 350 ? 400 : (inherited < 550 ? 700 : 900);
  if (value.is("lighter"_atom)) return inherited < 550 ? 100 : (inherited < 750 ? 400 : 700);
  if (value.kind == Kind::Keyword) return value.is("bold"_atom) ? 700 : 400;
  return std::clamp(value.number, 1.0, 1000.0);
}

Value compute_family(const Value& family) {
  if (family.kind == Kind::String) return family;
  std::vector<std::string_view> words;
  for (const Value& word : family.words()) words.push_back(word.name);
  const std::string lower = to_ascii_lower(join(words, " "));
  if (is_one_of(lower, {"serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "math"}))
    return keyword(Atom(lower));
  return Value::with_text(Kind::String, join(words, " "));
}

Atom compute_display(const Value& value) {
  if (value.kind == Kind::Keyword)
    return value.name.view().ends_with("flex") && value.name.view().starts_with('-')
               ? Atom(value.name.view().substr(8))
               : value.name;
  const bool is_inline = value.words()[0].is("inline"_atom);
  const Atom inner = value.words()[1].name;
  if (inner == "flow"_atom) return value.words()[0].name;
  if (inner == "flow-root"_atom) return is_inline ? "inline-block"_atom : inner;
  return is_inline ? Atom(concat("inline-", inner)) : inner;
}

double line_width_of(const Value& value) {
  if (value.kind == Kind::Keyword) return value.is("thin"_atom) ? 1 : (value.is("medium"_atom) ? 3 : 5);
  return value.number <= 0 ? 0 : std::max(1.0, std::floor(value.number));
}

// Always an x and a y, each a length or a percentage.
Value compute_position(const Value& position) {
  const Value center = Value::numeric(50, Unit::Percent);
  std::array axes{center, center};
  const std::span<const Value> words = position.words();
  const bool has_offsets =
      words.size() > 2 && words[0].kind == Kind::Keyword &&
      (words.size() > 3 || words[2].kind == Kind::Keyword || words[1].kind == Kind::Keyword);
  size_t axis = 0;
  for (size_t i = 0; i < words.size() && axis < 2; ++i, ++axis) {
    const Value& word = words[i];
    if (word.is("top"_atom) || word.is("bottom"_atom)) axis = 1;
    const bool is_far = word.is("right"_atom) || word.is("bottom"_atom);
    Value& result = axes.at(axis);
    if (!word.is("center"_atom))
      result = word.kind == Kind::Keyword ? Value::numeric(is_far ? 100 : 0, Unit::Percent) : word;
    if (!has_offsets || i + 1 == words.size() || words[i + 1].kind == Kind::Keyword) continue;
    const Value offset =
        Value::with_items(Kind::Math, {Value::numeric(is_far ? -1 : 1), words[++i]}, "*"_atom);
    const LengthContext absolute;
    result = is_far ? simplify_math(Value::with_items(Kind::Math, {result, offset}, "+"_atom), &absolute)
                    : words[i];
  }
  return Value::list({axes[0], axes[1]});
}

// A colour, then every length, then `inset`.
Value complete_shadow(const Value& shadow, size_t length_count) {
  std::vector<Value> words(shadow.words().begin(), shadow.words().end());
  if (words.front().kind == Kind::Numeric) words.insert(words.begin(), keyword("currentcolor"_atom));
  const size_t insets = words.back().is("inset"_atom) ? 1 : 0;
  words.insert(words.end() - static_cast<ptrdiff_t>(insets), 1 + length_count + insets - words.size(),
               Value::px(0));
  return Value::list(std::move(words));
}

template <class Function>
Value map_layers(const Value& value, Function function) {
  return value.kind == Kind::Commas ? map_items(value, function) : function(value);
}

Atom blockified(Atom display) {
  const std::string_view name = display;
  if (is_one_of(name, {"inline-flex", "inline-grid", "inline-table"}))
    return Atom(name.substr(name.find('-') + 1));
  if (name == "-webkit-inline-box") return "-webkit-box"_atom;
  return name.starts_with("inline") || name.starts_with("table-") || name.starts_with("ruby") ? "block"_atom
                                                                                              : display;
}

void adjust_overflow(ComputedStyle& style) {
  const auto scrolls = [&style](Property axis) {
    return !style[axis].is("visible"_atom) && !style[axis].is("clip"_atom);
  };
  if (!scrolls(Property::overflow_x) && !scrolls(Property::overflow_y)) return;
  for (const Property axis : {Property::overflow_x, Property::overflow_y}) {
    if (style[axis].is("visible"_atom) || style[axis].is("overlay"_atom))
      style.set(axis, keyword("auto"_atom));
    if (style[axis].is("clip"_atom)) style.set(axis, keyword("hidden"_atom));
  }
}

}  // namespace

Value compute_value(Property property, const Value& specified, const Computation& context) {
  using enum Property;
  Value value = specified.kind == Kind::Keyword ? specified : absolutize(specified, context);
  switch (property) {
    case color: return value.is("currentcolor"_atom) ? (*context.parent)[color] : value;
    case font_size: return Value::px(font_size_of(value, context.lengths.font_size));
    case font_weight:
      return Value::numeric(
          font_weight_of(value, context.parent ? context.parent->number(font_weight) : 400));
    case font_family: return map_layers(value, compute_family);
    case line_height:
    case letter_spacing:
    case word_spacing:
      return value.has_percentage() ? Value::px(value.to_px(context.lengths.font_size).value_or(0)) : value;
    case text_align: return value.is("match-parent"_atom) ? (*context.parent)[text_align] : value;
    case cursor:
      return value.layers().back().kind == Kind::Name
                 ? keyword(Atom(to_ascii_lower(value.layers().back().name)))
                 : value;
    case list_style_type: return value.kind == Kind::Name ? keyword(Atom(to_ascii_lower(value.name))) : value;
    case display: return keyword(compute_display(value));
    case opacity:
    case fill_opacity:
    case stroke_opacity: return Value::numeric(std::clamp<double>(value.to_px(1).value_or(1), 0, 1));
    case z_index:
    case order: return value.kind == Kind::Numeric ? Value::numeric(std::floor(value.number + 0.5)) : value;
    case border_top_width:
    case border_right_width:
    case border_bottom_width:
    case border_left_width:
    case outline_width: return Value::px(line_width_of(value));
    case background_position:
    case mask_position:
    case object_position:
    case perspective_origin:
    case transform_origin: return map_layers(value, compute_position);
    case box_shadow:
    case text_shadow:
      if (value.is("none"_atom)) return value;
      return map_layers(value, [property](const Value& shadow) {
        return complete_shadow(shadow, property == box_shadow ? 4 : 3);
      });
    default: return value;
  }
}

const Value& computed_initial_value(Property property) {
  static std::array<std::optional<Value>, physical_count> values;
  std::optional<Value>& value = values.at(std::to_underlying(property));
  return value ? *value : value.emplace(compute_value(property, initial_value(property), {}));
}

void adjust_style(ComputedStyle& style, Atom container_display) {
  using enum Property;
  const bool is_right_to_left = style[direction].is("rtl"_atom);
  for (const Property side : {float_, clear})
    if (style[side].name.view().starts_with("inline-"))
      style.set(side, keyword(style[side].is("inline-start"_atom) == is_right_to_left ? "right"_atom
                                                                                      : "left"_atom));
  if (style.is_out_of_flow()) style.set(float_, keyword("none"_atom));

  const std::string_view container = container_display;
  if (container.empty() && style.display() == "contents"_atom) style.set(display, keyword("block"_atom));
  style.was_inline = style.display().view().contains("inline");
  if (container.empty() || container.ends_with("flex") || container.ends_with("grid") ||
      style.is_out_of_flow() || !style[float_].is("none"_atom))
    style.set(display, keyword(blockified(style.display())));

  adjust_overflow(style);
  for (int side = 0; side < 4; ++side) {
    const auto on_side = [side](Property top_side) {
      return static_cast<Property>(std::to_underlying(top_side) + side);
    };
    const Atom line = style.keyword(on_side(border_top_style));
    if (line == "none"_atom || line == "hidden"_atom) style.set(on_side(border_top_width), Value::px(0));
  }
}

}  // namespace skiff::web::css
