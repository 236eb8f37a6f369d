#include "base/strings.h"
#include "host/driver/capture.h"
#include "host/driver/input.h"
#include "host/tools/loading.h"
#include "host/tools/numbered/numbered_tool.h"
#include "host/tools/numbered/page_formats.h"
#include "host/tools/text.h"

// Reading the active tab's page and acting on it.
namespace skiff::tools::numbered {
namespace {

using driver::Element;
using driver::Obstacle;
using driver::Purpose;
using driver::Tab;
using Outcome = Task<Result<ToolResult>>;

constexpr io::Milliseconds settle_time = 10000;
constexpr io::Milliseconds navigation_time = 90000;

Error explain_obstacle(const Error& error, int64_t id) {
  const auto element = [id](std::string_view trouble) {
    return Error{{}, concat("Element ", id, ' ', trouble)};
  };
  switch (driver::obstacle_in(error)) {
    case Obstacle::Gone: return element("not found. Call analyze_page for current ids.");
    case Obstacle::Hidden: return element("is hidden");
    case Obstacle::Covered: return element("is covered");
    case Obstacle::Disabled: return element("is disabled");
    case Obstacle::ReadOnly:
    case Obstacle::WrongKind: return element("does not take text");
    case Obstacle::Other: break;
  }
  return error;
}

Task<Result<driver::Target>> find_numbered(Tab& tab, int64_t id) {
  const Element document = CO_TRY(Element::document(tab, tab.target()));
  const Element element = CO_TRY(document.ask_for_node("numberedElement", {id}));
  co_return driver::Target{.backend_node_id = CO_TRY(element.backend_id())};
}

// Waits for what the action set off, and adds a line if a navigation has failed or is not over.
Outcome after_action(Tab& tab, uint64_t documents_before, std::string text) {
  CO_TRY(wait_until_settled(tab, settle_time));
  if (tab.is_closed() || tab.dialog()) co_return ToolResult{text};
  if (tab.is_navigating()) std::ignore = co_await tab.wait_for_state("load", navigation_time - settle_time);
  if (tab.is_navigating()) text += "\nThe navigation has had no response yet.";
  const Json status = tab.documents() == documents_before ? Json() : (co_await tab.status()).value_or(Json());
  if (status.contains("navigateError")) text += "\nNavigation failed: " + status["navigateError"].string();
  co_return ToolResult{text};
}

Outcome analyze_page(Workspace& workspace, const Json& arguments) {
  CO_TRY(workspace.page());
  const std::string notice = co_await workspace.session.follow_needs();
  Tab& tab = *CO_TRY(workspace.page());
  Json model = CO_UNWRAP(Json::parse(CO_TRY(driver::ask_page(tab, "analyzePage")).string()));
  // An error page goes by the address that did not load.
  if (model["facts"]["url"].string().starts_with("chrome-error:")) model.find("facts")->set("url", tab.url());
  if (!notice.empty()) model.find("facts")->set("engine", notice);
  const Json* format = arguments.find("format");
  co_return ToolResult{write_page(std::move(model), format ? format->string() : workspace.page_format)};
}

Task<Result<void>> click_numbered(Tab& tab, int64_t id) {
  const driver::Target target = CO_TRY(find_numbered(tab, id));
  const driver::Aim aim = CO_TRY(aim_at(tab, target, Purpose::Click));
  co_return co_await click(target, Purpose::Click, aim);
}

Outcome click_element(Workspace& workspace, const Json& arguments) {
  const int64_t id = arguments["element_id"].integer();
  Tab& tab = *CO_TRY(workspace.page());
  const uint64_t documents = tab.documents();
  if (const Result<void> clicked = co_await click_numbered(tab, id); !clicked)
    co_return std::unexpected(explain_obstacle(clicked.error(), id));
  co_return co_await after_action(tab, documents, concat("Clicked element ", id));
}

Task<Result<Element>> find_field(Tab& tab, int64_t id) {
  const driver::Target target = CO_TRY(find_numbered(tab, id));
  co_return CO_TRY(aim_at(tab, target, Purpose::Fill)).element;
}

Outcome type_into_element(Workspace& workspace, const Json& arguments) {
  const int64_t id = arguments["element_id"].integer();
  const std::string& text = arguments["text"].string();
  Tab& tab = *CO_TRY(workspace.page());
  const uint64_t documents = tab.documents();
  const auto explained = [id](const Error& error) { return explain_obstacle(error, id); };
  const Element field = CO_UNWRAP((co_await find_field(tab, id)).transform_error(explained));
  const bool is_password = CO_TRY(field.ask("isPasswordField")).boolean();
  if (CO_UNWRAP((co_await clear_for_typing(field)).transform_error(explained)))
    CO_TRY(type_text(tab, text));
  else if (const Result<void> chosen = co_await commit_text(field, text); !chosen)
    co_return fail(concat("Element ", id, ": ", chosen.error().message));

  ToolResult result = CO_TRY(
      after_action(tab, documents, concat("Typed \"", is_password ? "••••" : text, "\" into element ", id)));
  const bool was_submitted = text.contains('\n');
  const Json held = was_submitted ? Json() : (co_await field.ask("otherValue", {text})).value_or(Json());
  if (held.is_string())
    result.text += "\nThe field now holds " +
                   (is_password ? "something else" : Json(first_characters(held.string(), 200)).dump());
  co_return result;
}

Outcome press_key(Workspace& workspace, const Json& arguments) {
  const std::string& key = arguments["key"].string();
  if (count_characters(key) != 1 && !std::ranges::contains(driver::plain_key_names, key))
    co_return fail("Unsupported key: " + key);
  Tab& tab = *CO_TRY(workspace.active_tab());
  const uint64_t documents = tab.documents();
  if (tab.dialog() && is_one_of(key, {"Enter", "Escape"}))
    CO_TRY(tab.answer_dialog(key == "Enter", std::nullopt));
  else if (tab.dialog())
    co_return fail(driver::dialog_open, {});
  else
    CO_TRY(press(tab, CO_UNWRAP(driver::KeyPress::parse(key))));
  co_return co_await after_action(tab, documents, "Pressed " + key);
}

Outcome screenshot(Workspace& workspace, const Json&) {
  Tab& tab = *CO_TRY(workspace.page());
  co_return ToolResult{.images = {{CO_TRY(driver::capture_png(tab, {})).png}}};
}

Outcome scroll(Workspace& workspace, const Json& arguments) {
  const std::string& direction = arguments["direction"].string();
  const double amount = arguments["amount"].number();
  Tab& tab = *CO_TRY(workspace.page());
  const Json position =
      CO_TRY(driver::ask_page(tab, "scrollPageBy", {0, direction == "up" ? -amount : amount}));
  const bool is_stuck = amount >= 1 && !position["hasMoved"].boolean();
  co_return co_await after_action(tab, tab.documents(),
                                  concat("Scrolled ", direction, ' ', amount, "px",
                                         is_stuck ? "\nNothing moved: the page goes no further." : ""));
}

Outcome wait(Workspace& workspace, const Json& arguments) {
  const std::string& selector = arguments["selector"].string();
  const double timeout = arguments["timeout"].number();
  Tab& tab = *CO_TRY(workspace.page());
  const Result<Element> found = co_await wait_for_element(
      tab, {.selector = selector}, io::Deadline(static_cast<io::Milliseconds>(timeout)));
  if (found) co_return ToolResult{"Element found: " + selector};
  if (found.error().kind == driver::invalid_params) co_return fail("Invalid selector: " + selector);
  if (found.error().kind != driver::node_not_found) co_return std::unexpected(found.error());
  co_return fail(concat("Timed out after ", timeout, "ms waiting for ", selector));
}

}  // namespace

std::vector<NumberedTool> page_tools() {
  const Shape::Field element_id{"element_id",
                                Shape::integer().required().about("A number from the latest analyze_page.")};
  constexpr unsigned acts = Destructive | NotIdempotent | OpenWorld;
  return {
      {{{"analyze_page", "Read the page",
         "Read the whole page, with a number on each element that you can use. Call it before click and "
         "type, "
         "and again after the page changes: each call numbers afresh."},
        Shape::object(
            {{"format",
              Shape::choice({"markdown", "toon", "jsonl"}).about("toon takes the fewest tokens.")}})},
       analyze_page},
      {{{"click", "Click", "Click an element by its number. Call analyze_page first.", acts},
        Shape::object({element_id})},
       click_element},
      {{{"type", "Type",
         "Replace a field's text key by key, or choose a select's option by text or value. Call analyze_page "
         "first.",
         acts},
        Shape::object(
            {element_id, {"text", Shape::text().required().about("Empty only clears the field.")}})},
       type_into_element},
      {{{"press_key", "Press a key",
         "Press one key where the focus is. Enter accepts an open dialog, and Escape dismisses it.", acts},
        Shape::object({{"key", Shape::text().required().about("One character, or " +
                                                              join(driver::plain_key_names, ", ") + ".")}})},
       press_key},
      {{{"screenshot", "Take a screenshot", "A picture of the visible part of the tab.", ReadOnly},
        Shape::object({})},
       screenshot},
      {{{"scroll", "Scroll", "Scroll the page, or the panel that its content scrolls in.", NotIdempotent},
        Shape::object({{"direction", Shape::choice({"up", "down"}).required()},
                       {"amount", Shape::number(0).or_else(500).about("Pixels.")}})},
       scroll},
      {{{"wait", "Wait for an element",
         "Wait until an element matches a CSS selector, also across a navigation.", ReadOnly},
        Shape::object({{"selector", Shape::text().required()},
                       {"timeout", Shape::number(0, 86400000).or_else(10000).about("Milliseconds.")}})},
       wait},
  };
}

}  // namespace skiff::tools::numbered
