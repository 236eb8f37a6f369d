#include "observe/elements/short_selector.h"

#include <algorithm>

#include "base/css_escape.h"
#include "base/strings.h"
#include "observe/controls.h"
#include "observe/elements/generated_names.h"
#include "observe/nodes.h"

namespace skiff::observe {
namespace {

constexpr size_t max_value_bytes = 60;
// Each try scans the page, so there are only so many.
constexpr size_t max_classes = 4;
constexpr size_t max_ancestors = 12;
constexpr size_t max_tail_steps = 4;

// A compound selector. `tag` may be empty; `position` is for :nth-of-type(), and 0 for none.
struct Step {
  std::string_view tag;
  std::vector<Attribute> attributes;
  uint32_t position = 0;

  std::string text() const {
    std::string out = css_identifier(tag);
    for (const auto& [name, value] : attributes) {
      if (name == "id" || name == "class")
        out += concat(name == "id" ? '#' : '.', css_identifier(value));
      else
        out += concat('[', name, '=', css_identifier(value) == value ? std::string(value) : css_string(value),
                      ']');
    }
    return position ? concat(out, ":nth-of-type(", position, ')') : out;
  }
};

// Builds selectors within one document or shadow tree.
class SelectorBuilder {
 public:
  SelectorBuilder(const Snapshot& page, NodeIndex tree) : page_(page), tree_(tree), positions_(page.size()) {
    for (NodeIndex index = tree; index < page[tree].end;) {
      const Node& node = page[index];
      if (is_element(node)) elements_.push_back(index);
      const bool has_own_children = index == tree || (is_element(node) && node.tag != Tag::Template);
      if (has_own_children) number_children(index);
      index = has_own_children ? index + 1 : node.end;
    }
  }

  std::string build(NodeIndex element) const {
    if (const auto step = unique_step(element, tree_)) return step->text();
    const NodeIndex section =
        closest(page_, page_[element].parent, [&](NodeIndex at) { return page_.has_attribute(at, "id"); });
    if (section != no_node && section > tree_) {
      const auto outer = unique_step(section, tree_);
      const auto inner = unique_step(element, section);
      if (outer && inner) return concat(outer->text(), ' ', inner->text());
    }
    return build_from_nearest_anchor(element);
  }

 private:
  std::string build_from_nearest_anchor(NodeIndex element) const {
    NodeIndex anchor = page_[element].parent;
    std::optional<Step> anchor_step;
    for (size_t tries = 0; anchor != tree_; anchor = page_[anchor].parent, ++tries)
      if ((tries < max_ancestors || page_.has_attribute(anchor, "id")) &&
          (anchor_step = unique_step(anchor, tree_)))
        break;
    const std::string prefix = anchor_step ? anchor_step->text() + ' ' : "";
    if (const auto step = unique_step(element, anchor)) return prefix + step->text();

    std::vector<Step> path;
    for (NodeIndex at = element; at != anchor; at = page_[at].parent) {
      path.push_back({.tag = page_[at].name, .position = has_namesake(at) ? positions_[at] : 0});
      if (path.size() <= max_tail_steps && is_only_match(path, element, anchor))
        return prefix + path_text(path);
    }
    if (anchor_step) return concat(prefix, "> ", path_text(path));
    if (page_[tree_].kind == NodeKind::ShadowRoot) return ":host > " + path_text(path);
    path.pop_back();
    return path.empty() ? ":root" : ":root > " + path_text(path);
  }

  void number_children(NodeIndex parent) {
    std::unordered_map<std::string_view, uint32_t> counts;
    for (NodeIndex child = parent + 1; child < page_[parent].end; child = page_[child].end)
      if (is_element(page_[child])) positions_[child] = ++counts[page_[child].name];
  }

  bool has_namesake(NodeIndex index) const {
    return find_child(page_, page_[index].parent, [&](NodeIndex at) {
             return at != index && is_element(page_[at]) && page_[at].name == page_[index].name;
           }) != no_node;
  }

  // From the subject upwards.
  static std::string path_text(const std::vector<Step>& path) {
    std::string text;
    for (size_t index = path.size(); index-- > 0;) text += path[index].text() + (index ? " > " : "");
    return text;
  }

  std::vector<Step> candidate_steps(NodeIndex index) const {
    const std::string_view tag = page_[index].name;
    std::vector<Step> steps;
    const auto add = [&](std::string_view step_tag, std::initializer_list<std::string_view> names) {
      Step step{step_tag};
      for (const std::string_view name : names) {
        const std::string_view value = page_.attribute(index, name);
        if (value.empty() || value.size() > max_value_bytes || value.contains(">>>")) return;
        if (is_one_of(name, {"id", "for", "name"}) && looks_generated(value)) return;
        step.attributes.push_back({name, value});
      }
      steps.push_back(std::move(step));
    };
    for (const std::string_view name :
         {"data-testid", "data-test-id", "data-test", "data-cy", "data-qa", "id"})
      add("", {name});
    add(tag, {"name"});
    if (is_checkable_type(input_type(page_, index))) add(tag, {"name", "value"});
    for (const std::string_view name : {"aria-label", "href", "for", "placeholder", "title", "alt"})
      add(tag, {name});
    if (is_one_of(input_type(page_, index), {"submit", "button"})) add(tag, {"value"});
    std::vector<std::string_view> classes = split_on_whitespace(page_.attribute(index, "class"));
    std::erase_if(
        classes, [](std::string_view name) { return css_identifier(name) != name || looks_generated(name); });
    classes.resize(std::min(classes.size(), max_classes));
    for (const std::string_view name : classes) steps.push_back({tag, {{"class", name}}});
    steps.push_back({tag});
    add(tag, {"type"});
    return steps;
  }

  std::optional<Step> unique_step(NodeIndex element, NodeIndex under) const {
    for (const Step& step : candidate_steps(element))
      if (is_only_match({&step, 1}, element, under)) return step;
    return std::nullopt;
  }

  // Ignoring case finds every element that quirks mode or HTML's caseless attributes would.
  bool matches(const Step& step, NodeIndex index) const {
    if (!is_element(page_[index]) ||
        (!step.tag.empty() && !equals_ignoring_case(step.tag, page_[index].name)))
      return false;
    if (step.position && step.position != positions_[index]) return false;
    return std::ranges::all_of(step.attributes, [&](const Attribute& wanted) {
      const std::string_view value = page_.attribute(index, wanted.name);
      if (wanted.name != "class") return equals_ignoring_case(value, wanted.value);
      return has_token(to_ascii_lower(value), to_ascii_lower(wanted.value));
    });
  }

  bool is_only_match(std::span<const Step> path, NodeIndex element, NodeIndex under) const {
    const auto first = std::ranges::upper_bound(elements_, under);
    return std::none_of(first, std::ranges::lower_bound(elements_, page_[under].end), [&](NodeIndex at) {
      return at != element && std::ranges::all_of(path, [&](const Step& step) {
               return at != under && matches(step, std::exchange(at, page_[at].parent));
             });
    });
  }

  const Snapshot& page_;
  NodeIndex tree_;
  std::vector<NodeIndex> elements_;
  std::vector<uint32_t> positions_;
};

}  // namespace

std::string short_selector(const Snapshot& light, NodeIndex element) {
  std::string selector;
  while (element != no_node) {
    NodeIndex tree = element;
    while (is_element(light[tree])) tree = light[tree].parent;
    selector = SelectorBuilder(light, tree).build(element) + (selector.empty() ? "" : " >>> " + selector);
    element = light[tree].parent;
  }
  return selector;
}

}  // namespace skiff::observe
