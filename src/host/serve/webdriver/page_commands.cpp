// The page's source, cookies, dialogs and pictures.
#include "base/strings.h"
#include "host/driver/capture.h"
#include "host/serve/webdriver/command.h"
#include "host/tools/shape.h"

namespace skiff::serve::webdriver {
namespace {

using driver::Element;
using driver::Tab;
using tools::Shape;

constexpr double centimetres_per_inch = 2.54;

Outcome get_source(const Command& command) {
  const Element document = CO_TRY(command.session.document());
  co_return co_await document.ask("pageSource");
}

Task<Result<url::Url>> document_url(Session& session) {
  const Element document = CO_TRY(session.document());
  co_return url::Url::parse(CO_TRY(document.ask("pageFacts"))["href"].string()).value_or(url::Url());
}

Outcome get_cookies(const Command& command) {
  const url::Url url = CO_TRY(document_url(command.session));
  Json cookies = Json::array();
  if (!url.is_http()) co_return cookies;
  const Json found = CO_TRY(
      CO_UNWRAP(command.session.window())->call("Network.getCookies", {{"urls", Json::Array{url.href()}}}));
  for (const Json& cookie : found["cookies"].items()) {
    Json shown{{"sameSite", cookie.contains("sameSite") ? cookie["sameSite"] : "Lax"}};
    for (const char* key : {"name", "value", "path", "domain", "secure", "httpOnly"})
      shown.set(key, cookie[key]);
    if (cookie["expires"].number() > 0) shown.set("expiry", std::floor(cookie["expires"].number()));
    if (command.path_values.empty() || cookie["name"].string() == command.path_values[0])
      cookies.push(std::move(shown));
  }
  co_return cookies;
}

Outcome get_cookie(const Command& command) {
  const Json cookies = CO_TRY(get_cookies(command));
  if (cookies.items().empty()) co_return refuse("no such cookie", "the page has no cookie of that name");
  co_return cookies.at(0);
}

Outcome delete_cookies(const Command& command) {
  const Json cookies = CO_TRY(get_cookies(command));
  Tab& tab = *CO_UNWRAP(command.session.window());
  for (const Json& cookie : cookies.items())
    CO_TRY(tab.call("Network.deleteCookies",
                    {{"name", cookie["name"]}, {"domain", cookie["domain"]}, {"path", cookie["path"]}}));
  co_return Json();
}

Outcome add_cookie(const Command& command) {
  const Json& given = command.body["cookie"];
  const auto fields = std::to_array<Shape::Field>({{"name", Shape::text()},
                                                   {"value", Shape::text()},
                                                   {"path", Shape::text()},
                                                   {"domain", Shape::text()},
                                                   {"secure", Shape::boolean()},
                                                   {"httpOnly", Shape::boolean()},
                                                   {"expiry", Shape::number(0)},
                                                   {"sameSite", Shape::choice({"Lax", "Strict", "None"})}});
  Json cookie{{"path", "/"}};
  for (const auto& [name, shape] : fields) {
    if (given[name].is_null() && name != "name" && name != "value") continue;
    CO_UNWRAP(shape.check(given[name], name));
    cookie.set(name == "expiry" ? "expires" : name, given[name]);
  }
  const url::Url url = CO_TRY(document_url(command.session));
  std::string domain = to_ascii_lower(given["domain"].string());
  if (domain.starts_with('.')) domain.erase(0, 1);
  if (!url.is_http() || (!domain.empty() && !concat('.', url.hostname()).ends_with('.' + domain)))
    co_return refuse("invalid cookie domain", "a cookie can be set only for the current page's host");
  if (domain.empty()) cookie.take("domain");
  const Result<Json> set =
      co_await CO_UNWRAP(command.session.window())->call("Network.setCookie", cookie.set("url", url.href()));
  if (!set || !(*set)["success"].boolean(true))
    co_return refuse("unable to set cookie", set ? "the browser refused it" : set.error().message);
  co_return Json();
}

Result<driver::Dialog> open_dialog(const Session& session) {
  const std::optional<driver::Dialog>& dialog = TRY(session.window())->dialog();
  if (!dialog) return refuse("no such alert", "no dialog is open");
  return *dialog;
}

template <bool accepts>
Outcome answer_dialog(const Command& command) {
  Session& session = command.session;
  CO_UNWRAP(open_dialog(session));
  CO_TRY(CO_UNWRAP(session.window())
             ->answer_dialog(accepts, std::exchange(session.input.prompt_text, std::nullopt)));
  CO_TRY(session.await_navigation());
  co_return Json();
}

Outcome get_dialog_text(const Command& command) { co_return CO_UNWRAP(open_dialog(command.session)).message; }

Outcome set_dialog_text(const Command& command) {
  const std::string text = CO_UNWRAP(command.text("text"));
  if (CO_UNWRAP(open_dialog(command.session)).type != "prompt")
    co_return refuse("element not interactable", "only a prompt takes text");
  command.session.input.prompt_text = text;
  co_return Json();
}

Outcome take_screenshot(const Command& command) {
  Tab& tab = *CO_TRY(command.session.page());
  driver::CaptureOptions options;
  if (!command.path_values.empty()) {
    options.element = CO_TRY(command.session.resolve(command.path_values[0]));
    std::ignore = co_await tab.call("DOM.scrollIntoViewIfNeeded", options.element->reference());
  }
  co_return base64_encode(CO_TRY(capture_png(tab, options)).png);
}

Outcome print_page(const Command& command) {
  const Json& body = command.body;
  if (body.contains("orientation"))
    CO_UNWRAP(Shape::choice({"portrait", "landscape"}).check(body["orientation"], "orientation"));
  if (body.contains("scale") && (body["scale"].number() < 0.1 || body["scale"].number() > 2))
    co_return refuse("invalid argument", "'scale' must be 0.1 to 2");
  Json params{{"landscape", body["orientation"].string() == "landscape"},
              {"scale", body["scale"].number(1)},
              {"printBackground", body["background"].boolean()}};
  const auto lengths = std::to_array<std::tuple<const char*, const char*, const char*, double>>(
      {{"page", "width", "paperWidth", 21.59},
       {"page", "height", "paperHeight", 27.94},
       {"margin", "top", "marginTop", 1},
       {"margin", "bottom", "marginBottom", 1},
       {"margin", "left", "marginLeft", 1},
       {"margin", "right", "marginRight", 1}});
  for (const auto& [group, name, theirs, usual] : lengths) {
    if (const Json* given = body[group].find(name)) CO_UNWRAP(Shape::number(0).check(*given, name));
    params.set(theirs, body[group][name].number(usual) / centimetres_per_inch);
  }
  std::vector<std::string> ranges;
  for (const Json& range : body["pageRanges"].items())
    ranges.push_back(range.is_string() ? range.string() : range.dump());
  if (!ranges.empty()) params.set("pageRanges", join(ranges, ","));
  Tab& tab = *CO_TRY(command.session.page());
  co_return CO_TRY(tab.call("Page.printToPDF", params)).take("data");
}

}  // namespace

Routes page_commands() {
  return {{"GET source", get_source},
          {"GET cookie", get_cookies},
          {"GET cookie/*", get_cookie},
          {"POST cookie", add_cookie},
          {"DELETE cookie", delete_cookies},
          {"DELETE cookie/*", delete_cookies},
          {"POST alert/accept", answer_dialog<true>},
          {"POST alert/dismiss", answer_dialog<false>},
          {"GET alert/text", get_dialog_text},
          {"POST alert/text", set_dialog_text},
          {"GET screenshot", take_screenshot},
          {"GET element/*/screenshot", take_screenshot},
          {"POST print", print_page}};
}

}  // namespace skiff::serve::webdriver
