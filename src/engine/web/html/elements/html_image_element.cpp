#include "engine/web/html/elements/html_image_element.h"

#include "engine/web/dom/element_factory.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

namespace {

constexpr NumberRule dimension{NumberRule::Type::UnsignedLong, NumberRule::Limit::None};

}  // namespace

Element* HTMLImageElement::create_image(std::optional<uint32_t> width, std::optional<uint32_t> height) {
  Element* image = create_html_element(*GlobalScope::current().associated_document(), "img"_atom);
  if (width) image->set_attribute("width"_atom, std::to_string(*width));
  if (height) image->set_attribute("height"_atom, std::to_string(*height));
  return image;
}

double HTMLImageElement::width() const { return reflect::get_number(*this, "width"_atom, dimension); }
double HTMLImageElement::height() const { return reflect::get_number(*this, "height"_atom, dimension); }

}  // namespace skiff::web
