#pragma once

#include "engine/web/html/navigate.h"

namespace skiff::web {

class Navigable;

// Opens a window, and gives it if the source may reach it. One that it may not gets a process of its own.
// https://html.spec.whatwg.org/#the-rules-for-choosing-a-navigable
Navigable* open_new_window(Document& source, NavigationRequest request, bool keeps_opener);

}  // namespace skiff::web
