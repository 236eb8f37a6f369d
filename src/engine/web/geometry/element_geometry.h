#pragma once

#include "engine/web/geometry/dom_rect.h"

// https://drafts.csswg.org/cssom-view/#extension-to-the-element-interface
namespace skiff::web {

class Element;
class Node;
class Range;
struct CheckVisibilityOptions;

DOMRectList* get_client_rects(Element& element);
DOMRect* get_bounding_client_rect(Element& element);
DOMRectList* get_client_rects(const Range& range);
DOMRect* get_bounding_client_rect(const Range& range);

// These two need style, and no layout.
bool is_being_rendered(const Element& element);
bool check_visibility(Element& element, const CheckVisibilityOptions& options);

int32_t client_top(Element& element);
int32_t client_left(Element& element);
int32_t client_width(Element& element);
int32_t client_height(Element& element);

Element* offset_parent(Element& element);
int32_t offset_top(Element& element);
int32_t offset_left(Element& element);
int32_t offset_width(Element& element);
int32_t offset_height(Element& element);

// `scope` is a document or a shadow root.
Element* element_from_point(Node& scope, double x, double y);
std::vector<Element*> elements_from_point(Node& scope, double x, double y);

}  // namespace skiff::web
