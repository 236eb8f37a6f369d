#include "base/strings.h"
#include "engine/web/css/properties/shorthand_forms.h"

// https://drafts.csswg.org/css-grid/#placement-shorthands and #explicit-grid-shorthand
namespace skiff::web::css {
namespace {

using Expanded = std::optional<Expansion>;

enum GridPart : uint8_t { Rows, Columns, Areas, Flow, AutoRows, AutoColumns };

// A missing line repeats an earlier one if that is a name.
Value implied_line(const Shorthand& shorthand, const Expansion& values, size_t index) {
  const Value& earlier = values[index == 3 ? 1 : 0];
  return earlier.kind == Value::Kind::Name && shorthand.name != "container"
             ? earlier
             : initial_value(shorthand.longhands[index]);
}

Expanded expand_lines(const Shorthand& shorthand, TokenStream tokens) {
  Expansion values;
  for (const Property longhand : shorthand.longhands) {
    const bool is_given = values.empty() || tokens.skip_delim('/');
    const std::optional<Value> value =
        is_given ? grammar_of(longhand).consume(tokens) : implied_line(shorthand, values, values.size());
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return tokens.at_end() ? Expanded(values) : std::nullopt;
}

std::string serialize_lines(const Shorthand& shorthand, const Expansion& values) {
  size_t count = values.size();
  while (count > 1 && values[count - 1] == implied_line(shorthand, values, count - 1)) --count;
  std::vector<std::string> parts;
  for (const Value& value : std::span(values).first(count)) parts.push_back(value.serialize());
  return join(parts, " / ");
}

// Strings, each with an optional track size and line names around it.
bool consume_areas(TokenStream& tokens, Expansion& values) {
  static const Grammar grammar("[ <line-names>* <string> <track>? ]+ <line-names>?");
  const std::optional<Value> parsed = grammar.consume(tokens);
  if (!parsed) return false;
  Expansion rows;
  Expansion areas;
  for (const Value& word : parsed->words()) {
    if (word.kind == Value::Kind::String) areas.push_back(word);
    if (word.kind != Value::Kind::String && word.kind != Value::Kind::Brackets) rows.pop_back();
    rows.push_back(word.kind == Value::Kind::String ? Value::keyword("auto"_atom) : word);
  }
  values[Rows] = Value::list(std::move(rows));
  values[Areas] = Value::list(std::move(areas));
  return true;
}

// One side of the slash: a track list, or in `grid` the implicit tracks.
bool consume_axis(TokenStream& tokens, Expansion& values, GridPart axis) {
  static const Grammar flow("auto-flow && dense?");
  const std::optional<Value> flows = values.size() > Flow ? flow.consume(tokens) : std::nullopt;
  if (!flows) {
    const std::optional<Value> tracks = grammar_of(Property::grid_template_rows).consume(tokens);
    values[axis] = tracks.value_or(values[axis]);
    return tracks.has_value();
  }
  const Value direction = Value::keyword(axis == Rows ? "row"_atom : "column"_atom);
  values[Flow] = flows->has_word("dense"_atom) ? Value::list({direction, flows->words().back()}) : direction;
  Value& implicit = values[axis == Rows ? AutoRows : AutoColumns];
  implicit = grammar_of(Property::grid_auto_rows).consume(tokens).value_or(implicit);
  return true;
}

Expanded expand_grid(const Shorthand& shorthand, TokenStream tokens) {
  Expansion values = initial_values(shorthand);
  const bool has_areas = consume_areas(tokens, values);
  if (!has_areas && !consume_axis(tokens, values, Rows)) return std::nullopt;
  if (tokens.skip_delim('/') ? !consume_axis(tokens, values, Columns)
                             : !has_areas && values != initial_values(shorthand))
    return std::nullopt;
  return tokens.at_end() ? Expanded(values) : std::nullopt;
}

std::string serialize_grid(const Shorthand& shorthand, const Expansion& values) {
  const Expansion initial = initial_values(shorthand);
  if (values == initial) return "none";
  if (!std::equal(values.begin() + Areas, values.end(), initial.begin() + Areas)) return {};
  return concat(values[Rows].serialize(), " / ", values[Columns].serialize());
}

}  // namespace

constinit const ShorthandForm grid_lines_form{expand_lines, serialize_lines};
constinit const ShorthandForm grid_form{expand_grid, serialize_grid};

}  // namespace skiff::web::css
