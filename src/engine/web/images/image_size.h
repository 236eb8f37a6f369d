#pragma once

#include <optional>

namespace skiff::web {

class Element;

struct ImageSize {
  float width = 0;
  float height = 0;
};

// Of an <img> or an image input. It starts the load, and the element is marked for layout when that ends.
std::optional<ImageSize> natural_size(Element& element);

}  // namespace skiff::web
