#include "engine/web/paint/image_painter.h"

#include "engine/web/dom/document.h"
#include "engine/web/paint/surfaces.h"
#include "engine/web/paint/svg_painter.h"
#include "engine/web/xml/xml_parser.h"

namespace skiff::web::paint {
namespace {

// An image's document has no window, so nothing in it runs or loads.
void draw_svg_file(Canvas& canvas, Document& user, const ImageResource& image, layout::Size natural,
                   const Rect& place) {
  auto& document = *js::make<Document>(user.global_scope(), Document::Kind::Xml);
  if (!parse_xml_document(document, url::decode(image.bytes()))) return;
  Element* root = document.document_element();
  const Canvas::Saved saved(canvas);
  if (!root ||
      !canvas.transform(
          {.a = place.width / natural.width, .d = place.height / natural.height, .e = place.x, .f = place.y}))
    return;
  draw_svg(canvas, *root, {0, 0, natural.width, natural.height});
}

}  // namespace

void ImagePainter::draw(Document& document, const ImageResource& image, const Rect& place, bool repeats) {
  const std::optional<ImageHeader>& header = image.header();
  if (!header || place.is_empty()) return;
  if (header->format == ImageFormat::Svg)
    return draw_svg_file(canvas_, document, image, {header->size.width, header->size.height}, place);
  const auto [entry, is_new] = decoded_.try_emplace(&image);
  if (is_new) entry->second = decode_bitmap(image.bytes(), *header);
  if (entry->second) canvas_.paint_image(entry->second, place, repeats);
}

ImageResource* image_named_by(Document& document, const css::Value& value) {
  const std::optional<url::Url> url =
      value.kind == css::Value::Kind::Url ? url::Url::parse(value.text()) : std::nullopt;
  return url ? &ImageResource::of(document, *url) : nullptr;
}

Rect fit_image(const Rect& area, layout::Size natural, const css::Value& size, const css::Value& position) {
  const float across = area.width / natural.width;
  const float down = area.height / natural.height;
  std::optional<float> width = size.words().front().to_px(area.width);
  std::optional<float> height = size.words().size() > 1 ? size.words()[1].to_px(area.height) : std::nullopt;
  if (size.is("cover"_atom)) width = natural.width * std::max(across, down);
  if (size.is("contain"_atom)) width = natural.width * std::min(across, down);
  if (size.is("scale-down"_atom)) width = natural.width * std::min({across, down, 1.F});
  if (size.is("fill"_atom)) std::tie(width, height) = std::pair(area.width, area.height);

  const float used_width = width.value_or(height.value_or(natural.height) * natural.width / natural.height);
  const float used_height = height.value_or(used_width * natural.height / natural.width);
  return {area.x + position.words().front().to_px(area.width - used_width).value_or(0),
          area.y + position.words().back().to_px(area.height - used_height).value_or(0), used_width,
          used_height};
}

}  // namespace skiff::web::paint
