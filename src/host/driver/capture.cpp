#include "host/driver/capture.h"

#include "base/big_endian.h"
#include "base/strings.h"

namespace skiff::driver {
namespace {

Area viewport_in(const Json& metrics) {
  const Json& view = metrics["cssVisualViewport"];
  return {view["pageX"].number(), view["pageY"].number(), view["clientWidth"].number(),
          view["clientHeight"].number()};
}

// Hides what `strip` names for as long as it lives.
class Stripping {
 public:
  explicit Stripping(Tab& tab) : tab_(tab) {}
  Stripping(const Stripping&) = delete;
  Stripping& operator=(const Stripping&) = delete;
  ~Stripping() {
    for (const int64_t world : worlds_)
      tab_.send("Runtime.evaluate", {{"expression", "skiff.restoreHidden()"}, {"contextId", world}});
  }

  Task<Result<void>> apply(const Json& strip) {
    if (strip.members().empty()) co_return {};
    const Json stripped = CO_TRY(tab_.call("LP.getStrippedNodes", {{"strip", strip}}));
    for (const Json& id : stripped["backendNodeIds"].items()) {
      const Result<Element> element = co_await Element::find(tab_, {.backend_node_id = id.integer()});
      if (!element) continue;
      worlds_.insert(CO_TRY(tab_.helper_world(element->frame())));
      CO_TRY(element->ask("hide"));
    }
    co_return {};
  }

 private:
  Tab& tab_;
  std::set<int64_t> worlds_;
};

Task<Result<Area>> border_box(const Element& element) {
  const Result<Json> box = co_await element.tab().call("DOM.getBoxModel", element.reference());
  if (!box && box.error().kind != cdp::failed) co_return std::unexpected(box.error());
  const Json quad = box.value_or(Json())["model"]["border"];
  const auto extent = [&](size_t axis) {
    return std::minmax({quad.at(axis).number(), quad.at(axis + 2).number(), quad.at(axis + 4).number(),
                        quad.at(axis + 6).number()});
  };
  const auto [left, right] = extent(0);
  const auto [top, bottom] = extent(1);
  if (right - left < 1 || bottom - top < 1)
    co_return fail(not_actionable, "the element is hidden or has no size");
  co_return Area{left, top, right - left, bottom - top};
}

}  // namespace

Task<Result<Area>> visible_area(Tab& tab) {
  co_return viewport_in(CO_TRY(tab.call("Page.getLayoutMetrics")));
}

Task<Result<Picture>> capture_png(Tab& tab, const CaptureOptions& options) {
  Stripping stripping(tab);
  CO_TRY(stripping.apply(options.strip));
  const Json metrics = CO_TRY(tab.call("Page.getLayoutMetrics"));
  const Area view = viewport_in(metrics);
  Area area = options.area.value_or(view);
  if (options.element) {
    const Area box = CO_TRY(border_box(*options.element));
    area = {area.x + box.x, area.y + box.y, box.width, box.height};
  } else if (options.full_page) {
    area = {0, 0, area.width, std::max(area.height, metrics["cssContentSize"]["height"].number())};
  }
  const bool leaves_view = area.x < view.x || area.y < view.y ||
                           area.x + area.width > view.x + view.width + 1 ||
                           area.y + area.height > view.y + view.height + 1;
  double scale = options.scale;
  if (options.max_width > 0)
    scale = std::min(scale, static_cast<double>(options.max_width) / area.width / options.pixel_ratio);
  if (options.max_height > 0)
    scale = std::min(scale, static_cast<double>(options.max_height) / area.height / options.pixel_ratio);

  const Json clip{
      {"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}, {"scale", scale}};
  const Json shot =
      CO_TRY(tab.call("Page.captureScreenshot", {{"clip", clip}, {"captureBeyondViewport", leaves_view}}));
  Picture picture{.png = base64_decode(shot["data"].string()).value_or(""), .area = area};
  if (picture.png.size() < 24) co_return fail(internal_error, "the engine gave no picture");
  // https://www.w3.org/TR/png/#11IHDR
  picture.width = read_big_endian(picture.png.substr(16, 4));
  picture.height = read_big_endian(picture.png.substr(20, 4));
  co_return picture;
}

Task<Result<std::string>> capture_pdf(Tab& tab, const Json& strip) {
  Stripping stripping(tab);
  CO_TRY(stripping.apply(strip));
  const Json printed = CO_TRY(tab.call("Page.printToPDF", {{"printBackground", true}}));
  co_return base64_decode(printed["data"].string()).value_or("");
}

}  // namespace skiff::driver
