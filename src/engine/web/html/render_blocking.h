#pragma once

namespace skiff::web {

class Document;
class Element;

// https://html.spec.whatwg.org/#render-blocking-mechanism
bool is_render_blocked(Document& document);
// For a script or a <link rel=expect> with blocking=render. Only one that comes before the body counts.
void block_rendering_if_asked(Element& element);
void unblock_rendering(Element& element);

}  // namespace skiff::web
