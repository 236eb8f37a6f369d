#pragma once

#include "url/url.h"

namespace skiff::web {

class Document;

// Saves what a link with a `download` attribute points to. False for another origin's URL, which is navigated
// to. https://html.spec.whatwg.org/#downloading-hyperlinks
bool download(Document& source, const url::Url& url, std::string name);

}  // namespace skiff::web
