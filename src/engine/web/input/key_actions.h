#pragma once

#include "engine/web/input/keyboard.h"

// What keys do when no listener has cancelled them.
namespace skiff::web {

// True if the key is spent, and types nothing.
bool act_on_key_down(Element& target, const KeyInput& input);
void act_on_key_press(Element& target, const KeyInput& input);
void act_on_key_up(Element& target, const KeyInput& input);

}  // namespace skiff::web
