#pragma once

namespace skiff::web {
class Document;
}

namespace skiff::page {

// Makes the element that the URL's fragment names the :target, and scrolls to it.
// https://html.spec.whatwg.org/#scroll-to-the-fragment-identifier
void show_fragment_target(web::Document& document);

}  // namespace skiff::page
