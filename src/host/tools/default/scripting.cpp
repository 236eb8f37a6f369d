#include "base/strings.h"
#include "host/driver/evaluate.h"
#include "host/scripts.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/loading.h"

namespace skiff::tools {
namespace {

constexpr io::Milliseconds navigation_time = 10000;
constexpr std::string_view save_help =
    "Keep the result as lp.<save> for later scripts, instead of returning it.";

struct Evaluate {
  Unexpanded script;
  std::optional<std::string> save;

  static Tool declare() {
    return tool<Evaluate>(
        {"evaluate", "Run JavaScript",
         "Run JavaScript in the page and get its last expression, objects as JSON. With top-level await, use "
         "return. "
         "globalThis.lp keeps JSON across calls and pages. Prefer extract for reading, and the actions for "
         "input.",
         Recorded | NavigatesFirst | Destructive | NotIdempotent},
        {param("script", &Evaluate::script, "The code."), param("save", &Evaluate::save, save_help)});
  }

  Task<Result<Reply>> run(Session& session) const {
    driver::Tab* tab = CO_UNWRAP(session.page());
    const std::string code = CO_UNWRAP(session.secrets().expand(script.text, host_of(tab->url())));
    const auto before = std::pair(tab->documents(), tab->navigation_attempts());
    driver::Evaluation result = CO_TRY(driver::evaluate(*tab, code, session.store));
    session.store = std::move(result.store);
    if (save) session.store.set(*save, std::move(result.value));
    std::string text = save ? "" : std::move(result.text);

    // A form is submitted from a task of its own, which runs before this is answered.
    std::ignore = co_await tab->wait_for_state("load", 0);
    if (tab->navigation_attempts() != before.second)
      std::ignore = co_await tab->wait_for_state("settled", navigation_time);
    if (tab->documents() != before.first && !text.empty()) {
      const Json status = CO_TRY(tab->status());
      text += concat("\n(Navigated to ", tab->url(), ", HTTP ", describe_status(status),
                     ", title: ", describe_title(status), ")");
    }
    const std::string alerts = describe_alerts(*tab);
    co_return session.serves_script ? text : text + alerts;
  }
};

struct Extract {
  std::string schema;
  std::optional<std::string> save;

  static Tool declare() {
    return tool<Extract>(
        {"extract", "Extract data",
         "Read data into JSON by CSS selectors. Finish a task with it: it can be replayed without a model.",
         Recorded | ReadOnly},
        {param(
             "schema", &Extract::schema,
             R"(A JSON object as a string, not a JSON Schema. Each key is an output field: "css" gives the first )"
             R"(match's text, ["css"] every match's, {"selector","attr"} an attribute, and )"
             R"([{"selector","fields":{...},"limit"}] an object per match, its fields relative to that match.)"),
         param("save", &Extract::save, save_help)});
  }

  Task<Result<Reply>> run(Session& session) const {
    const Result<Json> fields = Json::parse(schema);
    if (!fields || fields->members().empty())
      co_return fail(driver::invalid_params, concat(R"(schema must be a JSON object such as {"title":"h1"})",
                                                    fields ? "" : ": " + fields.error().message));
    driver::Tab* tab = CO_UNWRAP(session.page());
    const int64_t world = CO_TRY(tab->helper_world(tab->target()));
    const std::string expression =
        concat(scripts::extract, "\n.call(document, JSON.parse(", Json(schema).dump(), "))");
    const Json outcome =
        CO_TRY(tab->call("Runtime.evaluate", {{"expression", expression}, {"contextId", world}}));
    if (const Json* thrown = outcome.find("exceptionDetails"))
      co_return fail("extract: " + replace_all(driver::exception_message(*thrown), "Error: ", ""));

    const std::string& text = outcome["result"]["value"].string();
    Json data = CO_UNWRAP(Json::parse(text));
    if (std::ranges::all_of(data.members(),
                            [](const Json::Member& member) { return member.second.is_null(); }))
      co_return fail(
          "extract: no schema selector matched any element; check them with html, or wait for the content");
    if (save) session.store.set(*save, std::move(data));
    co_return save ? std::string() : text;
  }
};

}  // namespace

std::vector<Tool> scripting_tools() { return {Evaluate::declare(), Extract::declare()}; }

}  // namespace skiff::tools
