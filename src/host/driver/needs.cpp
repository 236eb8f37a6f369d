#include "host/driver/needs.h"

#include <algorithm>

#include "base/strings.h"
#include "host/driver/element.h"

namespace skiff::driver {
namespace {

constexpr io::Milliseconds load_time = 15000;
constexpr io::Milliseconds read_time = 2000;

bool has_word(std::string_view text, std::string_view word) {
  const auto is_letter = [&](size_t at) { return at < text.size() && is_ascii_alphanumeric(text[at]); };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1))
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  return false;
}

Task<Result<void>> reopen(Tab& old, Tab& fresh) {
  if (old.shows_answer_to_post()) co_return fail("it shows the answer to a POST, which is never repeated");
  const Json storage =
      (co_await io::within(read_time, {timed_out}, ask_page(old, "sessionItems"))).value_or(Json());
  Json restoring;
  if (!storage["items"].items().empty()) {
    const std::string source =
        concat("if (window === top && origin === ", storage["origin"].dump(), ") for (const [key, value] of ",
               storage["items"].dump(), ") sessionStorage.setItem(key, value);");
    restoring = CO_TRY(fresh.call("Page.addScriptToEvaluateOnNewDocument",
                                  {{"source", source}, {"worldName", "skiff-move"}}));
  }
  const io::Deadline deadline(load_time);
  const Result<Tab::Arrival> arrival = co_await fresh.navigate(old.url(), load_time);
  if (arrival) std::ignore = co_await fresh.wait_for_state("load", deadline.remaining());
  if (!restoring.is_null()) fresh.send("Page.removeScriptToEvaluateOnNewDocument", restoring);
  co_return arrival.transform([](Tab::Arrival) {});
}

}  // namespace

Task<std::optional<std::string>> find_unmet_need(Tab& tab) {
  if (!tab.has_page() || tab.dialog()) co_return std::nullopt;
  const Json status = (co_await tab.status()).value_or(Json());
  const Json::Array& missing = status["missingGlobals"].items();
  const auto broke_on = [&](std::string_view word) {
    return std::ranges::any_of(status["jsErrorMessages"].items(),
                               [&](const Json& message) { return has_word(message.string(), word); });
  };
  if (status["unsupported"]["webgl"].integer() > 0) co_return "WebGL";
  // A careful page looks for the interface before it asks a canvas.
  for (const Json& name : missing)
    if (is_one_of(name.string(), {"WebGLRenderingContext", "WebGL2RenderingContext"})) co_return "WebGL";
  // Libraries make a canvas just to see whether they could draw. One that is shown, or missed, is a need.
  if (status["unsupported"]["canvas2d"].integer() > 0 &&
      (broke_on("null") || co_await Element::find(tab, {.selector = "canvas"})))
    co_return "canvas drawing";
  for (const Json& name : missing)
    if (broke_on(name.string())) co_return name.string();
  co_return std::nullopt;
}

std::string describe_need(std::string_view need) {
  return concat("This page needs ", need, ", which the light engine lacks");
}

Task<Result<std::map<int64_t, Error>>> reopen_tabs(Context& from, Context& to) {
  std::map<int64_t, Error> failures;
  for (const auto& [number, old] : from.tabs()) {
    if (old->is_closed()) continue;
    to.number_tabs_after(number - 1);
    Tab* fresh = CO_TRY(to.open_tab());
    if (!old->has_page()) continue;
    if (const Result<void> opened = co_await reopen(*old, *fresh); !opened)
      failures.emplace(number, opened.error());
  }
  to.number_tabs_after(from.last_tab_number());
  co_return failures;
}

}  // namespace skiff::driver
