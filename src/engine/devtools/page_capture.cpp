// The methods of the Page and Emulation domains that concern the viewport and its pixels.
#include "base/strings.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/css/cssom/media_query_list.h"
#include "engine/web/css/style/invalidation.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/settings.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/document_layout.h"
#include "engine/web/layout/queries.h"
#include "engine/web/paint/capture.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

// After this, the picture is taken without the images that are still missing.
constexpr double image_patience_ms = 5000;
constexpr int default_jpeg_quality = 80;
constexpr int64_t max_viewport_side = 10000000;

layout::Rect visible_area(web::Document& document) {
  const layout::Point scrolled = layout::scroll_offset(document);
  const web::css::ViewportSize size = web::css::viewport_of(document);
  return {scrolled.x, scrolled.y, size.width, size.height};
}

class PageCapture final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"getLayoutMetrics", &PageCapture::get_layout_metrics},
                     {"captureScreenshot", &PageCapture::capture_screenshot},
                     {"printToPDF", &PageCapture::print_to_pdf}});
  }

 private:
  Outcome get_layout_metrics(const Command&) {
    web::Document& document = page().main_frame().document();
    const layout::Rect view = visible_area(document);
    const layout::Size size = layout::content_size(document);
    const Json viewport{{"pageX", std::round(view.x)},
                        {"pageY", std::round(view.y)},
                        {"clientWidth", view.width},
                        {"clientHeight", view.height}};
    const Json visual = Json(viewport).set("offsetX", 0).set("offsetY", 0).set("scale", 1).set("zoom", 1);
    const Json content{{"x", 0}, {"y", 0}, {"width", size.width}, {"height", size.height}};
    return Json{{"layoutViewport", viewport},    {"visualViewport", visual},    {"contentSize", content},
                {"cssLayoutViewport", viewport}, {"cssVisualViewport", visual}, {"cssContentSize", content}};
  }

  Outcome reply_with_file(const Command& command, std::function<Result<std::string>(web::Document&)> make) {
    const page::Frame& frame = page().main_frame();
    const auto reply = [&frame, make = std::move(make), respond = command.respond](const Result<bool>&) {
      const js::RealmScope scope(frame.window().main_realm());
      respond(make(frame.document()).transform([](const std::string& file) {
        return Json().set("data", base64_encode(file));
      }));
    };
    page().waits.add({.condition = [&frame] { return web::paint::load_images(frame.document()); },
                      .on_end = reply,
                      .timeout_ms = image_patience_ms});
    return replies_later();
  }

  Outcome capture_screenshot(const Command& command) {
    const Json& params = command.params;
    const std::string& format = params["format"].string();
    if (!is_one_of(format, {"", "png", "jpeg"}))
      return fail(concat("The format ", format, " is not supported; use png or jpeg"));
    web::paint::PictureOptions options{visible_area(page().main_frame().document())};
    if (format == "jpeg")
      options.jpeg_quality =
          static_cast<int>(std::clamp<int64_t>(params["quality"].integer(default_jpeg_quality), 0, 100));
    if (const Json* clip = params.find("clip")) {
      const auto read = [clip](const char* name) { return static_cast<float>((*clip)[name].number()); };
      options.area = {read("x"), read("y"), read("width"), read("height")};
      options.scale = (*clip)["scale"].number(1);
      if (options.area.is_empty() || options.scale <= 0)
        return fail("Cannot take screenshot with 0 width or height.");
    }
    options.scale *= web::settings.pixel_ratio;
    return reply_with_file(
        command, [options](web::Document& document) { return web::paint::take_picture(document, options); });
  }

  Outcome print_to_pdf(const Command& command) {
    double width = command.params["paperWidth"].number(8.5);
    double height = command.params["paperHeight"].number(11);
    if (width <= 0 || height <= 0) return fail(CdpError::InvalidParams, "The paper has no size");
    if (command.params["transferMode"].string() == "ReturnAsStream")
      return fail("Only the transfer mode ReturnAsBase64 is supported");
    if (command.params["landscape"].boolean()) std::swap(width, height);
    return reply_with_file(command, [width, height](web::Document& document) {
      return web::paint::print_to_pdf(document, width, height);
    });
  }
};

class Emulation final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command, {{"setDeviceMetricsOverride", &Emulation::set_device_metrics}});
  }

 private:
  Outcome set_device_metrics(const Command& command) {
    const int64_t width = TRY(command.integer("width"));
    const int64_t height = TRY(command.integer("height"));
    if (std::min(width, height) < 0 || std::max(width, height) > max_viewport_side)
      return fail(CdpError::InvalidParams,
                  concat("Width and height values must be positive, not greater than ", max_viewport_side));
    const double scale = command.params["deviceScaleFactor"].number();
    if (command.params["mobile"].boolean()) return fail("Only a desktop screen can be emulated");

    // Layout fires `resize` when the size differs from that of its last run.
    web::Document& document = page().main_frame().document();
    layout::update_layout(document);
    if (width > 0) web::settings.viewport_width = static_cast<int>(width);
    if (height > 0) web::settings.viewport_height = static_cast<int>(height);
    web::settings.pixel_ratio = scale > 0 ? scale : 1;
    for (const page::Frame* frame : page().frames())
      web::css::Invalidator::of(frame->document()).styled_viewport = {};
    layout::report_geometry_change(document);
    layout::update_layout(document);
    web::report_media_changes(document);
    return {};
  }
};

}  // namespace

std::unique_ptr<Domain> make_page_capture(Session& session) { return std::make_unique<PageCapture>(session); }
std::unique_ptr<Domain> make_emulation_domain(Session& session) {
  return std::make_unique<Emulation>(session);
}

}  // namespace skiff::devtools
