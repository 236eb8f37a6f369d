#pragma once

#include "engine/web/dom/dom_token_list.h"
#include "engine/web/html/elements/foreign_elements.h"

namespace skiff::web {

// SVG's element interfaces, which pages tell apart with instanceof.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name classes
#define SKIFF_SVG_ELEMENT(Name, Base) \
  class Name : public Base {          \
    SKIFF_INTERFACE(Name);            \
                                      \
   public:                            \
    using Base::Base;                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

SKIFF_SVG_ELEMENT(SVGGeometryElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGTextContentElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGTextPositioningElement, SVGTextContentElement);
SKIFF_SVG_ELEMENT(SVGGradientElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGGElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGDefsElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGSymbolElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGUseElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGSwitchElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGImageElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGForeignObjectElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGAElement, SVGGraphicsElement);
SKIFF_SVG_ELEMENT(SVGPathElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGRectElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGCircleElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGEllipseElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGLineElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGPolylineElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGPolygonElement, SVGGeometryElement);
SKIFF_SVG_ELEMENT(SVGTextElement, SVGTextPositioningElement);
SKIFF_SVG_ELEMENT(SVGTSpanElement, SVGTextPositioningElement);
SKIFF_SVG_ELEMENT(SVGTextPathElement, SVGTextContentElement);
SKIFF_SVG_ELEMENT(SVGLinearGradientElement, SVGGradientElement);
SKIFF_SVG_ELEMENT(SVGRadialGradientElement, SVGGradientElement);
SKIFF_SVG_ELEMENT(SVGDescElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGMetadataElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGTitleElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGStyleElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGMarkerElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGStopElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGPatternElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGViewElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGClipPathElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGMaskElement, SVGElement);
SKIFF_SVG_ELEMENT(SVGFilterElement, SVGElement);

#undef SKIFF_SVG_ELEMENT

// A view of one attribute. Nothing animates it.
// https://svgwg.org/svg2-draft/types.html#InterfaceSVGAnimatedString
class SVGAnimatedString : public js::Wrappable {
  SKIFF_INTERFACE(SVGAnimatedString);

 public:
  SVGAnimatedString(Element& element, Atom name) : element_(&element), name_(name) {}

  std::string_view base_val() const;
  void set_base_val(std::string value) { element_->set_attribute(attribute(), std::move(value)); }
  std::string_view anim_val() const { return base_val(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  QualifiedName attribute() const;

  js::Member<Element> element_;
  Atom name_;
};

SVGAnimatedString& animated_class(Element& element);
SVGAnimatedString& animated_href(Element& element);
SVGAnimatedString& animated_target(Element& element);
inline DOMTokenList& link_relations(Element& link) { return DOMTokenList::of(link, "rel"_atom); }

}  // namespace skiff::web
