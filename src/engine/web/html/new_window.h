#pragma once

#include <functional>

#include "engine/web/html/navigate.h"

namespace skiff::web {

class Navigable;

// Called before a popup in this process goes to `url`. Clients may run script in it meanwhile, or close it.
inline std::function<void(Navigable& opener, Navigable& popup, const url::Url& url)> on_popup;

// Opens a window, and gives it if the source may reach it. One that it may not gets a process of its own.
// https://html.spec.whatwg.org/#the-rules-for-choosing-a-navigable
Navigable* open_new_window(Document& source, NavigationRequest request, bool keeps_opener,
                           std::string_view features = {});

}  // namespace skiff::web
