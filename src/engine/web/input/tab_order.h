#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/input/text_steps.h"

namespace skiff::web {

// What Tab does, through shadow trees and frames. https://html.spec.whatwg.org/#sequential-focus-navigation
void move_focus_in_sequence(Document& document, Direction direction);

}  // namespace skiff::web
