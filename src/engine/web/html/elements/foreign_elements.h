#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement
class SVGElement : public Element {
  SKIFF_INTERFACE(SVGElement);

 public:
  using Element::Element;

  Element* owner_svg_element() const {
    Element* ancestor = parent_element();
    while (ancestor && !ancestor->is(ns::svg(), "svg"_atom)) ancestor = ancestor->parent_element();
    return ancestor;
  }
};

class SVGGraphicsElement : public SVGElement {
  SKIFF_INTERFACE(SVGGraphicsElement);

 public:
  using SVGElement::SVGElement;
};

class SVGSVGElement final : public SVGGraphicsElement {
  SKIFF_INTERFACE(SVGSVGElement);

 public:
  using SVGGraphicsElement::SVGGraphicsElement;
};

class MathMLElement final : public Element {
  SKIFF_INTERFACE(MathMLElement);

 public:
  using Element::Element;
};

}  // namespace skiff::web
