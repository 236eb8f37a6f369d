#pragma once

#include <functional>

namespace skiff::web {

class HTMLInputElement;

// There is no dialog to show, so whoever drives the page hears of it instead, and sets the input's files.
inline std::function<void(HTMLInputElement& input)> on_file_chooser;

// What a click on a file input does. As in Chromium, it needs a recent click or key press.
void open_file_chooser(HTMLInputElement& input);

}  // namespace skiff::web
