#pragma once

#include <span>

#include "engine/web/layout/fragment.h"

namespace skiff::web {
class Document;
}

// Each of these brings layout up to date first. None runs script. Coordinates are those of the viewport of
// the node's own document.
namespace skiff::web::layout {

// The viewport's fragment; null for a document with no window. It updates the frames above it too.
const Fragment* update_layout(Document& document);

// The viewport's size, for which a top-level document needs no layout.
Size viewport_size(Document& document);

// Of an element or a Text node; none if it is not rendered.
std::span<const FragmentPtr> fragments_of(Node& node);
// Border boxes.
std::vector<Quad> client_quads(Node& node);
std::vector<Rect> client_rects(Node& node);
Rect bounding_client_rect(Node& node);
// Of part of a Text node, between UTF-16 offsets.
std::vector<Rect> text_rects(Node& text, uint32_t start, uint32_t end);

// From a frame's viewport to the top one's.
Matrix frame_to_top_viewport(Document& document);

// The topmost element at a point, inside shadow trees but not inside frames. Null outside the viewport.
Element* hit_test(Document& document, float x, float y);
// All of them, topmost first.
std::vector<Element*> hit_test_all(Document& document, float x, float y);

// The size of what the viewport scrolls over.
Size content_size(Document& document);

// A scroller is an element, or a document for its viewport.
Point scroll_offset(Node& scroller);
// Clamps, and queues the scroll event. False if nothing moved.
bool scroll_to(Node& scroller, Point offset);
// As a wheel does: moves the nearest scroller around `target` that the user can move that way, through
// frames.
bool scroll_by_user(Node& target, Point delta);

enum class ScrollAlignment : uint8_t { Start, Center, End, Nearest, CenterIfNeeded };
// Scrolls every scroller around an element or a Text node, through frames. `part` is relative to its box.
void scroll_into_view(Node& node, ScrollAlignment block = ScrollAlignment::CenterIfNeeded,
                      ScrollAlignment inline_axis = ScrollAlignment::CenterIfNeeded,
                      std::optional<Rect> part = std::nullopt);
// For the target of a URL's fragment, or of focus. If nothing has needed layout yet, it waits until something
// does.
void scroll_to_anchor(Element& target, ScrollAlignment block = ScrollAlignment::Start);

}  // namespace skiff::web::layout
