#include "engine/web/css/style/animations.h"

#include "engine/runtime/clock.h"
#include "engine/web/css/cssom/animation_events.h"
#include "engine/web/css/cssom/at_rules.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/css/cssom/style_rules.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web::css {
namespace {

// Longer ones are decoration, which nobody waits for.
constexpr double brief_seconds = 1;

// A list that is too short repeats.
const Value& layer_of(const ComputedStyle& style, Property property, size_t index) {
  const std::span<const Value> layers = style[property].layers();
  return layers[index % layers.size()];
}

std::string text_of(const Value& name) {
  return name.kind == Value::Kind::String ? name.text() : name.name.string();
}

CSSKeyframesRule* find_keyframes(Element& element, const Value& name, RuleMatcher& matcher) {
  if (name.kind == Value::Kind::Keyword) return nullptr;
  for (Node* at = &element; at; at = at->root().parent_or_host()) {
    const RuleSet* rules = matcher.rules_of(at->root());
    if (rules && rules->keyframes.contains(text_of(name))) return rules->keyframes.at(text_of(name));
  }
  return nullptr;
}

double last_end_ms = 0;

// Counts each start, so that the events of one that was replaced never come.
struct Runs final : js::Cell {
  std::unordered_map<std::string, int> latest;
};

struct Run {
  Element& element;
  std::string key;
  int count = ++element.supplement<Runs>().latest[key];

  template <class Make>
  void fire_after(double seconds, Make make_event) const {
    if (seconds < brief_seconds)
      last_end_ms = std::max(last_end_ms, runtime::page_time_ms() + (seconds * 1000));
    element.document().global_scope().queue_task_after(
        std::max(seconds, 0.0) * 1000,
        [target = js::Persistent<Element>(&element), key = key, count = count, make_event] {
          if (rendering_of(*target) && target->supplement<Runs>().latest[key] == count)
            fire_event(*target, *make_event());
        });
  }
};

void start_keyframes(Element& element, const ComputedStyle& style, size_t index) {
  const std::string name = text_of(layer_of(style, Property::animation_name, index));
  const Run run{element, "@" + name};
  const double delay = layer_of(style, Property::animation_delay, index).number;
  const Value& count = layer_of(style, Property::animation_iteration_count, index);
  const double length = layer_of(style, Property::animation_duration, index).number * count.number;
  run.fire_after(delay, [name] {
    return js::make<AnimationEvent>("animationstart"_atom, EventFlags::Bubbles, name, 0);
  });
  if (!count.is("infinite"_atom) && layer_of(style, Property::animation_play_state, index).is("running"_atom))
    run.fire_after(delay + length, [name, length] {
      return js::make<AnimationEvent>("animationend"_atom, EventFlags::Bubbles, name, length);
    });
}

bool covers(const Value& listed, Property property) {
  if (listed.is("all"_atom)) return true;
  const Shorthand* shorthand = find_shorthand(standard_name(listed.name));
  return shorthand ? std::ranges::contains(shorthand->longhands, property)
                   : name_of(property) == standard_name(listed.name);
}

// Keywords have nothing between them, but for these few.
bool can_interpolate(Property property, const Value& from, const Value& to) {
  if (name_of(property).starts_with("transition") || name_of(property).starts_with("animation")) return false;
  const auto is_fixed = [](const Value& value) {
    return value.kind == Value::Kind::Keyword && !value.is("currentcolor"_atom);
  };
  return (!is_fixed(from) && !is_fixed(to)) ||
         std::ranges::contains(
             std::array{Property::visibility, Property::transform, Property::translate, Property::scale,
                        Property::rotate, Property::box_shadow, Property::filter},
             property);
}

void start_transition(Element& element, const ComputedStyle& style, Property property) {
  const std::span<const Value> listed = style[Property::transition_property].layers();
  for (size_t i = listed.size(); i-- > 0;) {
    if (!covers(listed[i], property)) continue;
    const double delay = layer_of(style, Property::transition_delay, i).number;
    const double length = layer_of(style, Property::transition_duration, i).number;
    if (delay + length <= 0) return;
    const Run run{element, name_of(property)};
    for (const auto [type, at, elapsed] :
         {std::tuple("transitionrun"_atom, 0.0, 0.0), std::tuple("transitionstart"_atom, delay, 0.0),
          std::tuple("transitionend"_atom, delay + length, length)})
      run.fire_after(at, [type, property, elapsed] {
        return js::make<TransitionEvent>(type, EventFlags::Bubbles, name_of(property), elapsed);
      });
    return;
  }
}

}  // namespace

double animations_end_ms() { return last_end_ms; }

void add_final_keyframes(Element& element, const ComputedStyle& style, RuleMatcher& matcher,
                         std::vector<Match>& matches) {
  const std::span<const Value> names = style[Property::animation_name].layers();
  for (size_t i = 0; i < names.size(); ++i) {
    const CSSKeyframesRule* frames = find_keyframes(element, names[i], matcher);
    const Value& fill = layer_of(style, Property::animation_fill_mode, i);
    const Value& count = layer_of(style, Property::animation_iteration_count, i);
    if (!frames || count.is("infinite"_atom) || (!fill.is("forwards"_atom) && !fill.is("both"_atom)))
      continue;
    const std::string_view direction = layer_of(style, Property::animation_direction, i).name;
    const bool ends_at_start = direction.ends_with("reverse") !=
                               (direction.starts_with("alternate") && std::fmod(count.number, 2) == 0);
    for (CSSRule* rule : frames->css_rules().rules) {
      auto& frame = static_cast<CSSKeyframeRule&>(*rule);
      if (std::ranges::contains(frame.percentages(), ends_at_start ? 0.0 : 100.0))
        matches.push_back({&frame.declarations.block(frame), &frame.sheet().base_url()});
    }
  }
}

void start_animations(Element& element, const ComputedStyle* old_style, const ComputedStyle& style,
                      RuleMatcher& matcher) {
  if (old_style && old_style->display() == "none"_atom) old_style = nullptr;
  if (style.display() == "none"_atom) return;
  const std::span<const Value> names = style[Property::animation_name].layers();
  const std::span<const Value> old_names =
      old_style ? (*old_style)[Property::animation_name].layers() : std::span<const Value>();
  for (const Value& name : old_names)
    if (name.kind != Value::Kind::Keyword && !std::ranges::contains(names, name))
      std::ignore = Run{element, "@" + text_of(name)};
  for (size_t i = 0; i < names.size(); ++i)
    if (!std::ranges::contains(old_names, names[i]) && find_keyframes(element, names[i], matcher))
      start_keyframes(element, style, i);

  if (!old_style || (style[Property::transition_duration] == Value::numeric(0, Unit::Seconds) &&
                     style.number(Property::transition_delay) == 0))
    return;
  for (size_t i = 0; i < physical_count; ++i) {
    const auto property = static_cast<Property>(i);
    if (style[property] != (*old_style)[property] &&
        can_interpolate(property, (*old_style)[property], style[property]))
      start_transition(element, style, property);
  }
}

}  // namespace skiff::web::css
