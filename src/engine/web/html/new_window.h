#pragma once

#include "url/url.h"

// A new window is another tab, in another process, as if with `noopener`: neither page can reach the other.
namespace skiff::web {

class Document;

// The user has clicked or typed. https://html.spec.whatwg.org/#tracking-user-activation
void note_user_activation();

// As a popup blocker would, it allows one window for each recent activation.
void open_new_window(Document& source, const url::Url& url);
// The host refuses unless a page opened this tab.
void close_own_window();

}  // namespace skiff::web
