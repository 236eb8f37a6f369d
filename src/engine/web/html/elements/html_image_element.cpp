#include "engine/web/html/elements/html_image_element.h"

#include "engine/web/dom/element_factory.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/reflection.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/images/image_loader.h"
#include "engine/web/layout/queries.h"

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

double HTMLImageElement::width() {
  if (const auto boxes = layout::fragments_of(*this); !boxes.empty())
    return std::round(boxes.front()->content_box().width);
  return has_attribute("width"_atom) ? reflect::get_number(*this, "width"_atom, dimension) : natural_width();
}

double HTMLImageElement::height() {
  if (const auto boxes = layout::fragments_of(*this); !boxes.empty())
    return std::round(boxes.front()->content_box().height);
  return has_attribute("height"_atom) ? reflect::get_number(*this, "height"_atom, dimension)
                                      : natural_height();
}

uint32_t HTMLImageElement::natural_width() {
  return static_cast<uint32_t>(natural_size(*this).value_or(ImageSize{}).width);
}
uint32_t HTMLImageElement::natural_height() {
  return static_cast<uint32_t>(natural_size(*this).value_or(ImageSize{}).height);
}
bool HTMLImageElement::complete() { return ImageLoader::noticed(*this).is_complete(); }
const std::string& HTMLImageElement::current_src() { return ImageLoader::noticed(*this).current_url(); }
js::Promise* HTMLImageElement::decode() { return ImageLoader::noticed(*this).decode(); }

void HTMLImageElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "src"_atom || name == "srcset"_atom || name == "sizes"_atom) ImageLoader::source_changed(*this);
}

void HTMLImageElement::inserted(Node& parent) {
  HTMLElement::inserted(parent);
  if (&parent == parent_node() && parent.is_html("picture"_atom))
    queue_element_task(*this, [this] { ImageLoader::source_changed(*this); });
}

void HTMLImageElement::adopted(Document& old_document) {
  HTMLElement::adopted(old_document);
  if (find_supplement<ImageLoader>())
    queue_element_task(*this, [this] { ImageLoader::source_changed(*this); });
}

void HTMLImageElement::listener_added(Atom type) {
  if (type == "load"_atom || type == "error"_atom) ImageLoader::noticed(*this);
}

}  // namespace skiff::web
