// Page.printToPDF.
#include "base/strings.h"
#include "engine/devtools/page_capture.h"
#include "engine/devtools/session.h"
#include "engine/page/page.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/queries.h"
#include "engine/web/paint/capture.h"

namespace skiff::devtools {
namespace {

using web::paint::PrintOptions;

constexpr double points_per_inch = 72;
constexpr double pixels_per_point = 96 / points_per_inch;
constexpr double default_margin_inches = 1 / 2.54;
// PDF's own limit.
constexpr double max_paper_inches = 200;

// "1-5, 8, 11-"
Result<void> read_ranges(std::string_view text, PrintOptions& options) {
  for (const std::string_view range : split(text, ',')) {
    if (trim(range).empty()) continue;
    const size_t dash = range.find('-');
    const std::string_view from = trim(range.substr(0, dash));
    const std::string_view to = dash == std::string_view::npos ? from : trim(range.substr(dash + 1));
    const std::optional<int64_t> first = from.empty() ? 1 : parse_integer(from);
    const std::optional<int64_t> last = to.empty() ? INT64_MAX : parse_integer(to);
    if (!first || !last || *first < 1) return fail("Page range syntax error");
    if (*first > *last) return fail("Page range is invalid (start > end)");
    options.ranges.emplace_back(*first, *last);
  }
  return {};
}

Result<PrintOptions> read_options(const Json& params) {
  const auto points = [&params](std::string_view name, double inches) {
    return static_cast<float>(std::min(params[name].number(inches), max_paper_inches) * points_per_inch);
  };
  const auto margin = [&points](std::string_view side) -> Result<float> {
    const float size = points(concat("margin", side), default_margin_inches);
    if (size < 0) return fail(CdpError::BadValue, concat(to_ascii_lower(side), " margin is negative"));
    return size;
  };
  PrintOptions options{.paper = {points("paperWidth", 8.5), points("paperHeight", 11)},
                       .has_backgrounds = params["printBackground"].boolean()};
  if (options.paper.width <= 0) return fail(CdpError::BadValue, "paper width is zero or negative");
  if (options.paper.height <= 0) return fail(CdpError::BadValue, "paper height is zero or negative");
  if (params["landscape"].boolean()) std::swap(options.paper.width, options.paper.height);
  web::layout::Rect& area = options.printable;
  area.x = TRY(margin("Left"));
  area.y = TRY(margin("Top"));
  area.width = options.paper.width - area.x - TRY(margin("Right"));
  area.height = options.paper.height - area.y - TRY(margin("Bottom"));
  if (area.width < 1 || area.height < 1)
    return fail(CdpError::BadValue, "invalid print parameters: content area is empty");
  TRY(read_ranges(params["pageRanges"].string(), options));
  return options;
}

// The paper is the page's device for as long as this takes.
Result<std::string> print(page::Page& page, web::Document& document, const PrintOptions& options,
                          double scale) {
  const web::layout::Point scrolled = web::layout::scroll_offset(document);
  page.emulation.set(&options, "paper", [&](web::Device& device) {
    device.width = static_cast<int>(std::lround(options.printable.width * pixels_per_point / scale));
    device.height = static_cast<int>(options.printable.height * pixels_per_point / scale);
    device.is_mobile = false;
    if (device.media_type.empty()) device.media_type = "print";
  });
  Result<std::string> file = web::paint::print_to_pdf(document, options);
  page.emulation.withdraw_all(&options);
  web::layout::scroll_to(document, scrolled);
  return file;
}

class PagePrinting final : public Domain {
 public:
  using Domain::Domain;

  std::optional<Outcome> handle(std::string_view method, const Command& command) override {
    return dispatch(method, command, {{"printToPDF", &PagePrinting::print_to_pdf}});
  }

 private:
  Outcome print_to_pdf(const Command& command) {
    const double scale = command.params["scale"].number(1);
    if (scale < 0.1 || scale > 2) return fail(CdpError::BadValue, "scale is outside of [0.1 - 2] range");
    if (command.params["displayHeaderFooter"].boolean()) return fail("Headers and footers cannot be printed");
    const PrintOptions options = TRY(read_options(command.params));
    const bool as_stream = command.params["transferMode"].string() == "ReturnAsStream";
    when_images_have_loaded(page(), [weak = std::weak_ptr(session_while_alive_), options, scale, as_stream,
                                     respond = command.respond](web::Document& document) {
      const std::shared_ptr<Session*> session = weak.lock();
      if (!session) return;
      respond(print((*session)->page, document, options, scale).transform([&](std::string file) {
        if (!as_stream) return Json().set("data", base64_encode(file));
        return Json{{"data", ""},
                    {"stream", (*session)->streams.open(std::move(file), Streams::Kind::Binary)}};
      }));
    });
    return replies_later();
  }

  std::shared_ptr<Session*> session_while_alive_ = std::make_shared<Session*>(&session_);
};

}  // namespace

std::unique_ptr<Domain> make_page_printing(Session& session) {
  return std::make_unique<PagePrinting>(session);
}

}  // namespace skiff::devtools
