#include "engine/web/layout/boxes/generated_content.h"

#include "base/strings.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/microsyntaxes.h"

namespace skiff::web::layout {
namespace {

using Kind = Value::Kind;

std::string_view symbol_of(std::string_view type) {
  if (type == "disc") return "•";
  if (type == "circle") return "◦";
  if (type == "square") return "▪";
  if (type == "disclosure-closed") return "▸";
  return type == "disclosure-open" ? "▾" : "";
}

std::string to_roman(int64_t number) {
  constexpr auto numerals = std::to_array<std::pair<int, std::string_view>>({{1000, "m"},
                                                                             {900, "cm"},
                                                                             {500, "d"},
                                                                             {400, "cd"},
                                                                             {100, "c"},
                                                                             {90, "xc"},
                                                                             {50, "l"},
                                                                             {40, "xl"},
                                                                             {10, "x"},
                                                                             {9, "ix"},
                                                                             {5, "v"},
                                                                             {4, "iv"},
                                                                             {1, "i"}});
  std::string text;
  for (const auto& [worth, numeral] : numerals)
    for (; number >= worth; number -= worth) text += numeral;
  return text;
}

std::string format_counter(int64_t number, std::string_view type) {
  if (type == "none" || !symbol_of(type).empty()) return std::string(symbol_of(type));
  std::string text;
  if (type.ends_with("-roman") && number > 0 && number < 4000) {
    text = to_roman(number);
  } else if ((type.ends_with("-alpha") || type.ends_with("-latin")) && number > 0) {
    for (; number > 0; number = (number - 1) / 26)
      text.insert(text.begin(), static_cast<char>('a' + (number - 1) % 26));
  } else {
    text = concat(type == "decimal-leading-zero" && number >= 0 && number < 10 ? "0" : "", number);
  }
  return type.starts_with("upper-") ? to_ascii_upper(text) : text;
}

// Without the alternative text.
std::span<const Value> content_items(const ComputedStyle& style) {
  const std::span<const Value> words = style[Property::content].words();
  return {words.begin(), std::ranges::find_if(words, [](const Value& word) { return word.is("/"_atom); })};
}

int64_t to_counter_value(double number) { return static_cast<int64_t>(std::clamp(number, -2e9, 2e9)); }

std::optional<int64_t> integer_attribute(const Element& element, Atom name) {
  return parse_html_integer(element.attribute_or_empty(name)).transform(to_counter_value);
}

class CounterWalk {
 public:
  void visit(Box& box, int depth) {
    if (box.kind == BoxKind::Text) return write_text(box);
    if (!box.is_anonymous()) apply(box, depth);
    if (box.marker) write_text(*box.marker);
    // Anonymous boxes do not end a counter's scope.
    const int below = box.is_anonymous() ? depth : depth + 1;
    for (Box* child : box.children)
      if (child->has_counters) visit(*child, below);
    while (!counters_.empty() && counters_.back().depth > depth) counters_.pop_back();
  }

 private:
  struct Counter {
    Atom name;
    int64_t value;
    int depth;
    int step = 1;
  };

  Counter& innermost(Atom name, int depth) {
    for (size_t i = counters_.size(); i-- > 0;)
      if (counters_[i].name == name) return counters_[i];
    return counters_.emplace_back(name, 0, depth);
  }

  Counter& reset(Atom name, int depth) {
    Counter& known = innermost(name, depth);
    return known.depth == depth ? known : counters_.emplace_back(name, 0, depth);
  }

  static void for_each_counter(const Value& list, int64_t fallback, const auto& use) {
    const std::span<const Value> words = list.words();
    for (size_t i = 0; i < words.size(); ++i) {
      const bool has_number = i + 1 < words.size() && words[i + 1].kind == Kind::Numeric;
      if (words[i].kind == Kind::Name)
        use(words[i].name, has_number ? to_counter_value(words[i + 1].number) : fallback);
    }
  }

  void start_list(const Element& list, int depth) {
    Counter& counter = reset("list-item"_atom, depth + 1);
    counter.step = list.has_attribute("reversed"_atom) ? -1 : 1;
    int64_t items = 0;
    for (const Node* child = list.first_child(); child && counter.step < 0; child = child->next_sibling())
      items += child->is_html("li"_atom) ? 1 : 0;
    counter.value =
        integer_attribute(list, "start"_atom).value_or(counter.step < 0 ? items : 1) - counter.step;
  }

  void apply(const Box& box, int depth) {
    for_each_counter(box[Property::counter_reset], 0,
                     [&](Atom name, int64_t value) { reset(name, depth).value = value; });
    for_each_counter(box[Property::counter_increment], 1,
                     [&](Atom name, int64_t value) { innermost(name, depth).value += value; });
    if (box.style().display() == "list-item"_atom) {
      Counter& counter = innermost("list-item"_atom, depth);
      counter.value = integer_attribute(*box.element, "value"_atom).value_or(counter.value + counter.step);
    }
    for_each_counter(box[Property::counter_set], 0,
                     [&](Atom name, int64_t value) { innermost(name, depth).value = value; });
    if (box.node && (box.node->is_html("ol"_atom) || box.node->is_html("ul"_atom)))
      start_list(*box.element, depth);
  }

  std::string counter_text(const Value& function) const {
    const std::span<const Value> arguments = function.items();
    const bool is_nested = function.name == "counters"_atom;
    const std::string_view type =
        arguments.size() > (is_nested ? 2 : 1) ? arguments.back().name.view() : "decimal";
    std::vector<std::string> parts;
    for (const Counter& counter : counters_)
      if (counter.name == arguments.front().name) parts.push_back(format_counter(counter.value, type));
    if (parts.empty()) return format_counter(0, type);
    return is_nested && arguments.size() > 1 ? join(parts, arguments[1].text()) : parts.back();
  }

  std::string quote(const Value& quotes, std::string_view keyword) {
    const bool opens = keyword.ends_with("open-quote");
    if (!opens && quote_depth_ == 0) return {};
    const size_t level = opens ? quote_depth_++ : --quote_depth_;
    if (keyword.starts_with("no-") || quotes.is("none"_atom)) return {};
    if (quotes.words().size() < 2) return level == 0 ? (opens ? "“" : "”") : (opens ? "‘" : "’");
    return quotes.words()[std::min(level * 2, quotes.words().size() - 2) + (opens ? 0 : 1)].text();
  }

  std::string content_of(const ComputedStyle& style) {
    std::string text;
    for (const Value& item : content_items(style)) {
      if (item.kind == Kind::String) text += item.text();
      if (item.kind == Kind::Keyword) text += quote(style[Property::quotes], item.name);
      if (item.name == "counter"_atom || item.name == "counters"_atom) text += counter_text(item);
    }
    return text;
  }

  void write_text(Box& box) {
    if (!box.has_counters) return;
    std::string text = box.source == Box::Source::Marker
                           ? marker_text(box.style(), innermost("list-item"_atom, 0).value)
                           : collapse_white_space(content_of(box.style()), box.white_space);
    if (text == box.text) return;
    box.text = std::move(text);
    for (Box* above = box.parent; above; above = above->parent) above->forget_layout();
  }

  std::vector<Counter> counters_;
  size_t quote_depth_ = 0;
};

}  // namespace

bool is_numbered(const ComputedStyle& list_item) {
  const Value& type = list_item[Property::list_style_type];
  return type.kind != Kind::String && !type.is("none"_atom) && symbol_of(type.name).empty();
}

std::string marker_text(const ComputedStyle& list_item, int64_t ordinal) {
  const Value& type = list_item[Property::list_style_type];
  if (type.kind == Kind::String) return type.text();
  return concat(format_counter(ordinal, type.name), is_numbered(list_item) ? ". " : "  ");
}

bool shows_counters(const ComputedStyle& pseudo_element) {
  return std::ranges::any_of(content_items(pseudo_element), [](const Value& item) {
    return item.kind == Kind::Keyword || item.name == "counter"_atom || item.name == "counters"_atom;
  });
}

std::string plain_content(const ComputedStyle& pseudo_element) {
  std::string text;
  for (const Value& item : content_items(pseudo_element))
    if (item.kind == Kind::String) text += item.text();
  return text;
}

void update_counters(Box& root) {
  if (root.has_counters) CounterWalk().visit(root, 0);
}

}  // namespace skiff::web::layout
