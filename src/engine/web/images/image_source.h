#pragma once

#include <string>

namespace skiff::web {

class Element;

struct ImageSource {
  // As written; empty if the element names none.
  std::string address;
  double density = 1;
};

// For a screen of density 1. https://html.spec.whatwg.org/#selecting-an-image-source
ImageSource select_image_source(const Element& image);

}  // namespace skiff::web
