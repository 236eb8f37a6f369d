// The methods of the Page domain that concern the viewport and its pixels.
#include "engine/devtools/page_capture.h"

#include "base/strings.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/queries.h"
#include "engine/web/paint/capture.h"

namespace skiff::devtools {
namespace {

namespace layout = web::layout;

constexpr double screencast_interval_ms = 100;

layout::Rect visible_area(web::Document& document) {
  const layout::Point scrolled = layout::scroll_offset(document);
  const layout::Size size = layout::viewport_size(document);
  return {scrolled.x, scrolled.y, size.width, size.height};
}

web::paint::PictureOptions read_encoding(const Json& params) {
  web::paint::PictureOptions options;
  if (params.contains("format")) options.format = params["format"].string();
  if (const int64_t quality = params["quality"].integer(-1); quality >= 0 && quality <= 100)
    options.quality = static_cast<int>(quality);
  return options;
}

class PageCapture final : public Domain {
 public:
  using Domain::Domain;
  ~PageCapture() override { runtime::EventLoop::current().cancel(next_frame_); }

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command,
                    {{"getLayoutMetrics", &PageCapture::get_layout_metrics},
                     {"captureScreenshot", &PageCapture::capture_screenshot},
                     {"startScreencast", &PageCapture::start_screencast},
                     {"stopScreencast", &PageCapture::stop_screencast},
                     {"screencastFrameAck", &PageCapture::acknowledge_frame}});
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
    const Json visual = Json(viewport)
                            .set("offsetX", 0)
                            .set("offsetY", 0)
                            .set("scale", web::page_scale(document))
                            .set("zoom", 1);
    const Json content{{"x", 0}, {"y", 0}, {"width", size.width}, {"height", size.height}};
    return Json{{"layoutViewport", viewport},    {"visualViewport", visual},    {"contentSize", content},
                {"cssLayoutViewport", viewport}, {"cssVisualViewport", visual}, {"cssContentSize", content}};
  }

  Outcome capture_screenshot(const Command& command) {
    const Json& params = command.params;
    web::paint::PictureOptions options = read_encoding(params);
    if (!is_one_of(options.format, {"png", "jpeg", "webp"}))
      return fail(CdpError::BadValue, "Invalid image format");
    web::Document& document = page().main_frame().document();
    if (const Json* clip = params.find("clip")) {
      const auto read = [clip](const char* name) { return static_cast<float>((*clip)[name].number()); };
      options.area = {read("x"), read("y"), read("width"), read("height")};
      options.scale = (*clip)["scale"].number(1);
      if (options.area.width <= 0 || options.scale <= 0) return fail("Cannot take screenshot with 0 width.");
      if (options.area.height <= 0) return fail("Cannot take screenshot with 0 height.");
    } else if (params["captureBeyondViewport"].boolean()) {
      const layout::Size size = layout::content_size(document);
      options.area = {0, 0, size.width, size.height};
    } else {
      options.area = visible_area(document);
      options.scale = web::page_scale(document);
    }
    options.scale *= web::device_of(document).pixel_ratio;
    when_images_have_loaded(page(), [options, respond = command.respond](web::Document& shown) {
      respond(web::paint::take_picture(shown, options).transform([](const std::string& file) {
        return Json().set("data", base64_encode(file));
      }));
    });
    return replies_later();
  }

  Outcome start_screencast(const Command& command) {
    TRY(stop_screencast(command));
    screencast_ = command.params;
    if (screencast_["format"].string() != "jpeg") screencast_.set("format", "png");
    ++screencast_id_;
    send_event(session_.id, "Page.screencastVisibilityChanged", {{"visible", true}});
    plan_frame(0);
    return {};
  }

  Outcome stop_screencast(const Command&) {
    runtime::EventLoop::current().cancel(next_frame_);
    screencast_ = {};
    last_frame_.clear();
    awaits_acknowledgement_ = false;
    return {};
  }

  Outcome acknowledge_frame(const Command& command) {
    if (TRY(command.integer("sessionId")) == screencast_id_ && std::exchange(awaits_acknowledgement_, false))
      plan_frame(screencast_interval_ms);
    return {};
  }

  void plan_frame(double delay_ms) {
    const auto every = static_cast<double>(std::max<int64_t>(screencast_["everyNthFrame"].integer(), 1));
    next_frame_ =
        runtime::EventLoop::current().post_after_real_time(delay_ms * every, [this] { cast_frame(); });
  }

  // Nothing paints unasked, so a change shows only as a picture that differs from the last.
  void cast_frame() {
    const js::RealmScope scope(page().main_frame().window().main_realm());
    const double began_ms = runtime::real_time_ms();
    web::Document& document = page().main_frame().document();
    web::paint::load_images(document);
    web::paint::PictureOptions options = read_encoding(screencast_);
    options.area = visible_area(document);
    options.scale = web::page_scale(document);
    for (const auto& [limit, length] : {std::pair(screencast_["maxWidth"].number(), options.area.width),
                                        std::pair(screencast_["maxHeight"].number(), options.area.height)})
      if (limit > 0) options.scale = std::min(options.scale, limit / length);
    std::string frame = web::paint::take_picture(document, options).value_or(last_frame_);
    // The page keeps most of its thread, however long a picture takes.
    if (frame == last_frame_)
      return plan_frame(std::max(screencast_interval_ms, 4 * (runtime::real_time_ms() - began_ms)));
    last_frame_ = std::move(frame);
    awaits_acknowledgement_ = true;
    const web::Device& device = web::device_of(document);
    const Json metadata{{"offsetTop", 0},
                        {"pageScaleFactor", web::page_scale(document)},
                        {"deviceWidth", device.width},
                        {"deviceHeight", device.height},
                        {"scrollOffsetX", options.area.x},
                        {"scrollOffsetY", options.area.y},
                        {"timestamp", runtime::page_wall_time_ms() / 1000}};
    send_event(session_.id, "Page.screencastFrame",
               {{"data", base64_encode(last_frame_)}, {"metadata", metadata}, {"sessionId", screencast_id_}});
  }

  // The parameters of the one that is running.
  Json screencast_;
  int screencast_id_ = 0;
  std::string last_frame_;
  bool awaits_acknowledgement_ = false;
  runtime::TimerId next_frame_;
};

}  // namespace

void when_images_have_loaded(page::Page& page, std::function<void(web::Document&)> draw) {
  // After this, the picture is taken without the images that are still missing.
  constexpr double patience_ms = 5000;
  const page::Frame& frame = page.main_frame();
  page.waits.add({.condition = [&frame] { return web::paint::load_images(frame.document()); },
                  .on_end =
                      [&frame, draw = std::move(draw)](const Result<bool>&) {
                        const js::RealmScope scope(frame.window().main_realm());
                        draw(frame.document());
                      },
                  .timeout_ms = patience_ms});
}

std::unique_ptr<Domain> make_page_capture(Session& session) { return std::make_unique<PageCapture>(session); }

}  // namespace skiff::devtools
