#include "engine/web/paint/capture.h"

#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/device.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/navigable.h"
#include "engine/web/images/image_loader.h"
#include "engine/web/layout/paint_order.h"
#include "engine/web/layout/queries.h"
#include "engine/web/paint/box_painter.h"
#include "engine/web/paint/content_painter.h"
#include "engine/web/paint/highlight.h"
#include "engine/web/paint/libraries.h"
#include "engine/web/paint/surfaces.h"
#include "engine/web/paint/svg_painter.h"

namespace skiff::web::paint {
namespace {

using css::Property;
using layout::Fragment;
using layout::PaintItem;

constexpr int max_pdf_sheets = 500;
// Shadows and glyphs reach beyond their boxes.
constexpr float overhang_px = 200;

bool has_background(const css::ComputedStyle& style) {
  return style.color(Property::background_color).alpha > 0 ||
         !style[Property::background_image].is("none"_atom);
}

// The element whose background covers everything.
// https://drafts.csswg.org/css-backgrounds/#special-backgrounds
Element* backdrop_source(Document& document) {
  for (Element* element : {document.document_element(), document.body()})
    if (element && css::rendering_of(*element) && has_background(*css::rendering_of(*element)->style))
      return element;
  return nullptr;
}

Document* document_in(const Element& element) {
  const auto* iframe = js::downcast<HTMLIFrameElement>(&element);
  return iframe && iframe->content_frame() ? &iframe->content_frame()->document() : nullptr;
}

ImageResource* image_of(Element& element) {
  return element.is_html("img"_atom) ? ImageLoader::noticed(element).resource() : nullptr;
}

Element* replaced_element(const PaintItem& item) {
  const bool is_replaced =
      item.kind == PaintItem::Kind::Content && item.fragment->kind == Fragment::Kind::Replaced;
  return is_replaced && item.fragment->node() ? item.fragment->element() : nullptr;
}

// Draws in the coordinates of a document's viewport.
class Painter {
 public:
  Painter(Canvas& canvas, bool has_backgrounds)
      : canvas_(canvas), images_(canvas), has_backgrounds_(has_backgrounds) {}

  void draw_document(Document& document) {
    const std::vector<PaintItem> items = layout::paint_order(document);
    const Element* source = backdrop_source(document);
    if (source && has_backgrounds_)
      draw_background(canvas_, images_, document, *css::rendering_of(*source)->style,
                      layout::bounding_client_rect(*document.document_element()));
    const Rect visible = canvas_.visible_area();
    for (const PaintItem& item : items) {
      if (item.kind == PaintItem::Kind::BeginGroup)
        canvas_.begin_group();
      else if (item.kind == PaintItem::Kind::EndGroup)
        canvas_.end_group(item.fragment->style().number(Property::opacity));
      else if (item.kind == PaintItem::Kind::Backdrop)
        draw_modal_backdrop(*item.fragment);
      else if (shows_in(visible, item))
        draw_item(document, item, /*has_own_background=*/!source || item.fragment->node() != source);
    }
  }

 private:
  static bool shows_in(const Rect& visible, const PaintItem& item) {
    const Rect reach =
        item.fragment->border_box().inset({-overhang_px, -overhang_px, -overhang_px, -overhang_px});
    return !item.placement.to_viewport.map_bounds(reach)
                .intersection(item.placement.clip)
                .intersection(visible)
                .is_empty();
  }

  void draw_modal_backdrop(const Fragment& dialog) {
    if (const css::StylePtr style = css::computed_style_of(*dialog.element(), css::PseudoElement::Backdrop))
      canvas_.fill_rect(canvas_.visible_area(), style->color(Property::background_color));
  }

  void apply_clip(const layout::Placement& placement) {
    canvas_.add({placement.clip.intersection(canvas_.visible_area())});
    canvas_.clip();
    const Fragment* box = placement.clipped_by;
    if (!box || border_shape(*box).radii == RoundedRect().radii) return;
    {
      // A path outlives the transform that it was made under.
      const Canvas::Saved saved(canvas_);
      if (canvas_.transform(layout::placement_of(*box).to_viewport))
        canvas_.add(border_shape(*box).inset(box->border));
    }
    canvas_.clip();
  }

  void draw_item(Document& document, const PaintItem& item, bool has_own_background) {
    const Fragment& fragment = *item.fragment;
    const Canvas::Saved saved(canvas_);
    apply_clip(item.placement);
    // Whole pixels keep edges sharp.
    Matrix to_viewport = item.placement.to_viewport;
    if (to_viewport.is_translation())
      to_viewport = Matrix::translation({std::round(to_viewport.e), std::round(to_viewport.f)});
    if (!canvas_.transform(to_viewport)) return;
    if (item.kind == PaintItem::Kind::Decorations)
      draw_decorations(document, fragment, has_own_background);
    else if (fragment.kind == Fragment::Kind::Text)
      draw_text(canvas_, fragment);
    else if (Element* element = replaced_element(item))
      draw_replaced(fragment, *element);
  }

  void draw_decorations(Document& document, const Fragment& box, bool has_own_background) {
    draw_shadows(canvas_, box, ShadowSide::Outside);
    if (has_backgrounds_ && has_own_background && has_background(box.style()) &&
        !box.style()[Property::background_clip].is("text"_atom)) {
      const Canvas::Saved saved(canvas_);
      canvas_.add(border_shape(box));
      canvas_.clip();
      draw_background(canvas_, images_, document, box.style(), box.padding_box());
    }
    draw_shadows(canvas_, box, ShadowSide::Inside);
    draw_border(canvas_, box);
  }

  void draw_replaced(const Fragment& box, Element& element) {
    draw_control(canvas_, box, element);
    canvas_.add(border_shape(box).inset(box.border + box.padding));
    canvas_.clip();
    const Rect area = box.content_box();
    const std::optional<ImageSize> natural = image_of(element) ? natural_size(element) : std::nullopt;
    if (natural) {
      images_.draw(element.document(), *image_of(element),
                   fit_image(area, {natural->width, natural->height}, box.style()[Property::object_fit],
                             box.style()[Property::object_position]));
    } else if (element.is(ns::svg(), "svg"_atom)) {
      draw_svg(canvas_, element, area);
    } else if (Document* inner = document_in(element);
               inner && canvas_.transform(Matrix::translation(area.origin()))) {
      draw_document(*inner);
    }
  }

  Canvas& canvas_;
  ImagePainter images_;
  bool has_backgrounds_;
};

void draw_area(Canvas& canvas, Document& document, const Rect& area, float scale, bool has_backgrounds) {
  const Canvas::Saved saved(canvas);
  canvas.fill_rect(canvas.visible_area(), device_of(document).background);
  if (!canvas.transform(Matrix{.a = scale, .d = scale} *
                        Matrix::translation(layout::scroll_offset(document) - area.origin())))
    return;
  Painter(canvas, has_backgrounds).draw_document(document);
  draw_highlights(canvas, document);
}

}  // namespace

bool load_images(Document& document) {
  bool is_ready = true;
  const auto note = [&is_ready](const ImageResource* image) {
    is_ready = is_ready && !(image && image->is_loading());
  };
  for (const PaintItem& item : layout::paint_order(document)) {
    if (item.kind == PaintItem::Kind::Decorations)
      for (const css::Value& layer : item.fragment->style()[Property::background_image].layers())
        note(image_named_by(document, layer));
    Element* element = replaced_element(item);
    if (element) note(image_of(*element));
    if (Document* inner = element ? document_in(*element) : nullptr)
      is_ready = load_images(*inner) && is_ready;
  }
  return is_ready;
}

Result<std::string> take_picture(Document& document, const PictureOptions& options) {
  TRY(load_libraries());
  const Surface bitmap =
      TRY(make_bitmap(options.area.width * options.scale, options.area.height * options.scale));
  {
    Canvas canvas(bitmap);
    draw_area(canvas, document, options.area, static_cast<float>(options.scale), /*has_backgrounds=*/true);
  }
  if (const std::string& deficiency = device_of(document).vision_deficiency; !deficiency.empty())
    apply_vision_deficiency(bitmap, deficiency, options.scale);
  if (options.format == "png") return encode_png(bitmap);
  return (options.format == "jpeg" ? encode_jpeg : encode_webp)(bitmap, options.quality);
}

Result<std::string> print_to_pdf(Document& document, const PrintOptions& options) {
  TRY(load_libraries());
  const layout::Size content = layout::content_size(document);
  const float scale = options.printable.width / std::max(content.width, 1.F);
  const float sheet_height = options.printable.height / scale;
  // The viewport is a sheet's size in whole pixels, which may be a little more.
  const double sheets = std::max(1.F, std::ceil((content.height - 2) / sheet_height));
  if (!(sheets <= max_pdf_sheets)) return fail("the page is too long to print: the limit is 500 sheets");
  const auto is_wanted = [&options](int64_t number) {
    return options.ranges.empty() || std::ranges::any_of(options.ranges, [number](const auto& range) {
             return range.first <= number && number <= range.second;
           });
  };
  if (!options.ranges.empty() && std::ranges::min(options.ranges).first > static_cast<int64_t>(sheets))
    return fail("Page range exceeds page count");
  std::string file;
  if (const Surface pdf = make_pdf(file, options.paper.width, options.paper.height)) {
    Canvas canvas(pdf);
    for (int sheet = 0; sheet < sheets; ++sheet) {
      if (!is_wanted(sheet + 1)) continue;
      const Canvas::Saved saved(canvas);
      canvas.add({options.printable});
      canvas.clip();
      canvas.transform(Matrix::translation(options.printable.origin()));
      draw_area(canvas, document, {0, sheet_height * static_cast<float>(sheet), content.width, sheet_height},
                scale, options.has_backgrounds);
      canvas.end_page();
    }
  }
  if (file.empty()) return fail("cannot write the PDF");
  return file;
}

}  // namespace skiff::web::paint
