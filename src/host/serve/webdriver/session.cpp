#include "host/serve/webdriver/session.h"

#include "base/strings.h"
#include "host/io/files.h"
#include "host/scripts.h"

namespace skiff::serve::webdriver {

using driver::Element;
using driver::Tab;

Session::Session(driver::Launcher& launcher, const std::string& download_folder, Json matched)
    : capabilities(std::move(matched)),
      environment_{
          launcher,
          secrets_,
          {.fast_clock = false, .holds_every_dialog = true, .more_helpers = {scripts::webdriver_helpers}},
          download_folder},
      browsing_(environment_, "webdriver", std::nullopt) {}

Session::~Session() {
  if (!scratch_folder_.empty()) io::remove_tree(scratch_folder_);
}

Result<std::string> Session::scratch_folder() {
  if (scratch_folder_.empty()) scratch_folder_ = TRY(io::make_temporary_folder("skiff-uploads"));
  return scratch_folder_;
}

io::Milliseconds Session::timeout(const char* name) const {
  return std::min<int64_t>(capabilities["timeouts"][name].integer(INT32_MAX), INT32_MAX);
}

Task<Result<void>> Session::adopt(Tab& tab) {
  if (loads_.contains(tab.target())) co_return {};
  tab.listen(std::bind_front(&FrameLoads::on_event, &loads_[tab.target()]));
  tab.answer_unload_prompts(true);
  tab.send("Page.setLifecycleEventsEnabled", {{"enabled", true}});
  if (capabilities["acceptInsecureCerts"].boolean())
    CO_TRY(tab.call("Security.setIgnoreCertificateErrors", {{"ignore", true}}));
  co_return {};
}

Task<Result<std::vector<Tab*>>> Session::windows() {
  driver::Context& context = *CO_TRY(browsing_.context());
  co_await context.adopt_popups();
  context.drop_closed_tabs();
  std::vector<Tab*> open;
  for (const auto& [number, tab] : context.tabs()) open.push_back(tab.get());
  std::erase_if(
      loads_, [&open](const auto& entry) { return !std::ranges::contains(open, entry.first, &Tab::target); });
  for (Tab* tab : open) {
    const bool is_new = !loads_.contains(tab->target());
    std::ignore = co_await adopt(*tab);
    // A popup began to load before anyone was listening.
    if (is_new && capabilities["pageLoadStrategy"].string() != "none")
      std::ignore = co_await tab->wait_for_state("domcontentloaded", 2000);
  }
  co_return open;
}

Task<Result<Tab*>> Session::open_window() {
  driver::Context& context = *CO_TRY(browsing_.context());
  Tab* tab = CO_TRY(context.open_tab());
  CO_TRY(adopt(*tab));
  co_return tab;
}

Task<Result<void>> Session::close_window() {
  Tab& tab = *CO_TRY(page());
  CO_TRY(browsing_.context())->close_tab(tab);
  co_return {};
}

void Session::switch_to(const Tab& tab) { frames = {tab.target()}; }

Result<Tab*> Session::window() const {
  if (const driver::Context* context = browsing_.live_context())
    for (const auto& [number, tab] : context->tabs())
      if (tab->target() == frames.front() && !tab->is_closed()) return tab.get();
  return refuse("no such window", "the current window has closed");
}

// https://w3c.github.io/webdriver/#dfn-handle-any-user-prompts
Task<Result<void>> Session::handle_dialog(Tab& tab) {
  const std::optional<driver::Dialog> dialog = tab.dialog();
  if (!dialog) co_return {};
  const Json& setting = capabilities["unhandledPromptBehavior"];
  std::string behavior = setting.is_string()
                             ? setting.string()
                             : setting[setting.contains(dialog->type) ? dialog->type : "default"].string();
  if (behavior.empty()) behavior = "dismiss and notify";
  if (behavior != "ignore")
    CO_TRY(tab.answer_dialog(behavior.starts_with("accept"), std::exchange(input.prompt_text, std::nullopt)));
  if (behavior == "ignore" || behavior.ends_with("notify"))
    co_return refuse("unexpected alert open", dialog->message);
  co_return {};
}

Task<Result<void>> Session::await_loads(Tab& tab) {
  const std::string& strategy = capabilities["pageLoadStrategy"].string();
  if (strategy == "none") co_return {};
  const io::Deadline deadline(timeout("pageLoad"));
  CO_TRY(loads().wait(tab, frames.front(), strategy == "eager", deadline));
  co_return co_await loads().wait(tab, frame(), strategy == "eager", deadline);
}

Task<Result<Tab*>> Session::page() {
  Tab& tab = *CO_UNWRAP(window());
  CO_TRY(await_loads(tab));
  CO_TRY(handle_dialog(tab));
  co_return window();
}

Task<Result<void>> Session::await_navigation() {
  const Result<Tab*> tab = window();
  if (!tab) co_return {};
  // A form is submitted in a later task. Chromium does not answer while the navigation waits for its
  // response.
  constexpr io::Milliseconds patience = 500;
  const Result<int64_t> world = co_await io::within(patience, {}, (*tab)->helper_world(frame()));
  if (world)
    std::ignore = co_await io::within(
        patience, {},
        (*tab)->call("Runtime.evaluate", {{"expression", "new Promise((done) => setTimeout(done))"},
                                          {"awaitPromise", true},
                                          {"contextId", *world}}));
  co_return co_await await_loads(**tab);
}

Task<Result<Element>> Session::document() {
  Tab& tab = *CO_TRY(page());
  Result<Element> found = co_await Element::document(tab, frame());
  if (found || found.error().kind != cdp::failed) co_return found;
  // Its document may have changed unannounced, as document.open() does.
  tab.forget_helper_worlds();
  found = co_await Element::document(tab, frame());
  if (!found && found.error().kind == cdp::failed)
    co_return refuse("no such window", "the current frame has gone");
  co_return found;
}

Json Session::reference_to(int64_t node, std::string_view key) const {
  const Result<Tab*> tab = window();
  return Json().set(key, concat(frame(), '.', tab ? (*tab)->documents() : 0, '.', node));
}

Task<Result<Json>> Session::reference_to(const Element& element) {
  co_return reference_to(CO_TRY(element.backend_id()));
}

Task<Result<Element>> Session::resolve(const std::string& reference, std::string_view key) {
  const bool is_shadow = key == shadow_key;
  Tab& tab = CO_TRY(document()).tab();
  const std::vector<std::string_view> parts = split(reference, '.');
  const std::optional<int64_t> node = parts.size() == 3 ? parse_integer(parts[2]) : std::nullopt;
  if (!node || parts[0] != frame())
    co_return refuse(is_shadow ? "no such shadow root" : "no such element",
                     "the current frame knows no such reference");
  if (parts[1] == concat(tab.documents())) {
    const Result<Element> found = co_await Element::by_id_in(tab, *node, frame());
    if (found || (found.error().kind != cdp::failed && found.error().kind != driver::node_not_found))
      co_return found;
  }
  co_return refuse(is_shadow ? "detached shadow root" : "stale element reference",
                   "it is no longer in the document");
}

}  // namespace skiff::serve::webdriver
