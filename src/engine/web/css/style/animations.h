#pragma once

#include "engine/web/css/style/rule_matching.h"

// Transitions and animations show no frames in between: values are at once what they will be at the end, and
// the events come when they would, on the page's clock.
namespace skiff::web::css {

// Adds the last keyframe of each animation that fills forwards.
void add_final_keyframes(Element& element, const ComputedStyle& style, RuleMatcher& matcher,
                         std::vector<Match>& matches);

// The page time at which the last brief one will end.
double animations_end_ms();

// `old_style` is null for an element that was not rendered.
void start_animations(Element& element, const ComputedStyle* old_style, const ComputedStyle& style,
                      RuleMatcher& matcher);

}  // namespace skiff::web::css
