// Observing a page as text, and running a script in it.
#include "base/strings.h"
#include "host/driver/evaluate.h"
#include "host/tools/governed/governed_tool.h"
#include "host/tools/text.h"

namespace skiff::tools::governed {
namespace {

using Outcome = Task<Result<void>>;

constexpr size_t max_tree_nodes = 400;
constexpr size_t max_label_characters = 120;
constexpr size_t max_diff_paths = 50;

void report_count(Call& call, std::string_view verb, size_t count, std::string_view noun) {
  call.measures.set("count", count);
  call.succeed(Effect::None, concat(verb, ' ', count, ' ', noun, count == 1 ? "" : "s"));
}

// The reader's parameters for the part of the page that the arguments name.
Task<Result<Json>> part_named(Call& call, std::string_view prefix) {
  if (!names_subject(call.arguments, prefix)) co_return Json::object();
  co_return Json{
      {"backendNodeId", CO_TRY(call.subject(call.arguments, prefix)).target.backend_node_id.value_or(0)}};
}

Outcome read(Call& call) {
  driver::Tab& tab = *CO_TRY(call.enter(Read));
  Json params = CO_TRY(part_named(call, ""));
  if (call.arguments["mode"].string() == "article") params.set("strip", Json::Array{"clutter"});
  const std::string text = CO_TRY(call.read("LP.getText", params))["text"].string();
  const std::string_view kept = first_characters(text, call.arguments["max_chars"].integer());
  const Json status = CO_TRY(tab.status());
  call.envelope.facts.set("url", tab.url())
      .set("title", status["title"].string())
      .set("text", kept)
      .set("truncated", kept.size() < text.size());
  report_count(call, "Read", count_characters(kept), "character");
  co_return {};
}

// Nests a list whose items have a depth.
class TreeBuilder {
 public:
  TreeBuilder(const Json::Array& items, int64_t max_depth) : items_(items), max_depth_(max_depth) {}

  Json nodes_at(int64_t depth) {
    Json nodes = Json::array();
    while (next_ < items_.size() && items_[next_]["depth"].integer() >= depth) {
      const Json& item = items_[next_++];
      if (depth >= max_depth_ || count == max_tree_nodes) {
        is_truncated = true;
        continue;
      }
      ++count;
      const std::string& kind = item["kind"].string();
      Json node{{"kind", is_one_of(kind, {"control", "heading"}) ? kind : "container"},
                {"label", first_characters(item["name"].string(), max_label_characters)}};
      nodes.push(std::move(node.set("children", nodes_at(depth + 1))));
    }
    return nodes;
  }

  size_t count = 1;
  bool is_truncated = false;

 private:
  const Json::Array& items_;
  int64_t max_depth_;
  size_t next_ = 0;
};

// A null node is one that is not there.
void compare_nodes(const Json& before, const Json& after, const std::string& path, Json& diff) {
  if (before["kind"] != after["kind"] || before["label"] != after["label"]) {
    const char* change = before.is_null() ? "added" : after.is_null() ? "removed" : "changed";
    diff.set(change, diff[change].integer() + 1);
    if (diff["paths"].items().size() < max_diff_paths) diff.find("paths")->push(path.empty() ? "/" : path);
  }
  for (size_t i = 0; i < std::max(before["children"].items().size(), after["children"].items().size()); ++i)
    compare_nodes(before["children"].at(i), after["children"].at(i), concat(path, '/', i), diff);
}

Outcome inspect_document(Call& call) {
  const Json params = CO_TRY(part_named(call, "root_"));
  const Json found = CO_TRY(call.read("LP.getItems", params));
  const int64_t max_depth = call.arguments["max_depth"].integer(6);
  TreeBuilder builder(found["items"].items(), max_depth);
  const Json tree{{"kind", "container"}, {"label", ""}, {"children", builder.nodes_at(0)}};
  Json& facts = call.envelope.facts.set("snapshot", make_handle("snapshot_"))
                    .set("nodes", builder.count)
                    .set("truncated", builder.is_truncated)
                    .set("tree", tree);

  auto& last = call.slot->snapshot;
  const std::string scope =
      concat(call.slot->generation, ' ', params["backendNodeId"].integer(), ' ', max_depth);
  if (last.scope == scope) {
    Json diff{{"added", 0}, {"removed", 0}, {"changed", 0}, {"paths", Json::array()}};
    compare_nodes(last.tree, tree, "", diff);
    facts.set("diff", std::move(diff));
  }
  last = {scope, tree};
  report_count(call, "Outlined", builder.count, "node");
  co_return {};
}

Outcome inspect(Call& call) {
  const Json& arguments = call.arguments;
  const std::string& scope = arguments["scope"].string();
  if (scope != "document" && (names_subject(arguments, "root_") || arguments.contains("max_depth")))
    co_return fail(driver::invalid_params,
                   "'root', 'root_selector' and 'max_depth' go with the scope document");
  CO_TRY(call.enter(Read));
  call.envelope.facts.set("document_generation", call.slot->generation);
  if (scope == "document") co_return co_await inspect_document(call);

  const Json found = CO_TRY(call.read("LP.getItems"));
  Json items = Json::array();
  size_t left_out = 0;
  for (const Json& item : found["items"].items()) {
    const std::string& kind = item["kind"].string();
    if (kind == "control" ? scope == "structure"
                          : scope == "controls" || !is_one_of(kind, {"heading", "landmark"}))
      continue;
    std::ssize(items.items()) < arguments["max_items"].integer() ? void(items.push(call.show(item)))
                                                                 : void(++left_out);
  }
  report_count(call, "Listed", items.items().size(), "item");
  call.envelope.facts.set("items", std::move(items)).set("left_out", left_out);
  co_return {};
}

// Lower is better; nothing for no match.
std::optional<int> rank(const Json& item, const std::string& wanted) {
  std::optional<int> best;
  for (const char* key : {"name", "text"}) {
    const std::string text = fold_case(item[key].string());
    if (text.contains(wanted))
      best = std::min(best.value_or(2), text == wanted ? 0 : text.starts_with(wanted) ? 1 : 2);
  }
  return best.transform(
      [&](int closeness) { return (2 * closeness) + (item["kind"].string() == "control" ? 0 : 1); });
}

Outcome find(Call& call) {
  CO_TRY(call.enter(Read));
  const std::string& scope = call.arguments["scope"].string();
  const std::string wanted = fold_case(strip_and_collapse_whitespace(call.arguments["text"].string()));
  const Json found = CO_TRY(call.read("LP.getItems"));
  std::multimap<int, const Json*> ranked;
  for (const Json& item : found["items"].items())
    if (const auto place = rank(item, wanted);
        place && scope != (item["kind"].string() == "control" ? "text" : "control"))
      ranked.emplace(*place, &item);
  Json matches = Json::array();
  for (const auto& [place, item] : ranked)
    if (std::ssize(matches.items()) < call.arguments["max_results"].integer()) matches.push(call.show(*item));
  report_count(call, "Found", matches.items().size(), "item");
  call.envelope.facts.set("matches", std::move(matches));
  co_return {};
}

Outcome diagnose(Call& call) {
  const Json& arguments = call.arguments;
  driver::Tab& tab = *CO_TRY(call.enter(Read));
  Diagnostics& diagnostics = call.slot->diagnostics;
  diagnostics.start(tab);
  // The reply shows that the browser is collecting, and that earlier events have arrived.
  CO_TRY(tab.call("Runtime.evaluate", {{"expression", "0"}}));
  const std::optional<uint64_t> after =
      arguments.contains("after") ? diagnostics.find_cursor(arguments["after"].string()) : 0;
  if (!after) co_return fail(driver::invalid_params, "'after' is no cursor of this tab");

  const std::string wanted = fold_case(arguments["match"].string());
  const auto is_wanted = [&](const Diagnostics::Entry& entry) {
    const Json& shown = entry.shown;
    return (entry.is_problem || arguments["detail"].string() == "all") &&
           (arguments["source"].string() == "both" || arguments["source"] == shown["source"]) &&
           fold_case(concat(shown["text"].string(), shown["url"].string(), ' ', shown["error"].string()))
               .contains(wanted) &&
           !call.policy().decide(entry.host, Read).stops_call();
  };
  Json entries = Json::array();
  uint64_t last = *after;
  bool is_truncated = false;
  for (const Diagnostics::Entry& entry : diagnostics.entries()) {
    if (entry.number <= last) continue;
    is_truncated = is_wanted(entry) && std::ssize(entries.items()) == arguments["limit"].integer();
    if (is_truncated) break;
    if (is_wanted(entry)) entries.push(entry.shown);
    last = entry.number;
  }
  report_count(call, "Listed", entries.items().size(), "diagnostic");
  call.envelope.facts.set("entries", std::move(entries))
      .set("cursor", diagnostics.cursor_after(last))
      .set("truncated", is_truncated);
  co_return {};
}

Outcome execute(Call& call) {
  driver::Tab& tab = *CO_TRY(call.enter(Execute));
  call.dispatch();
  const Result<driver::Evaluation> result =
      co_await driver::evaluate(tab, call.arguments["script"].string(), Json());
  if (!result && result.error().kind.name.empty()) {
    call.envelope.facts.set("detail", result.error().message);
    co_return refusal("script_exception");
  }
  if (!result && result.error().kind != driver::dialog_open) co_return std::unexpected(result.error());
  const Json value = result && result->is_json_value ? result->value : Json();
  const std::string text = value.is_string() ? value.string() : value.dump();
  const std::string_view kept = first_characters(text, call.arguments["max_result_chars"].integer());
  const bool is_truncated = kept.size() < text.size();
  call.envelope.facts.set("value", is_truncated ? Json(kept) : value).set("truncated", is_truncated);
  call.succeed(Effect::Applied, result ? "Ran the script" : "Ran the script as far as a dialog");
  co_return {};
}

}  // namespace

std::vector<GovernedTool> reading_tools() {
  return {
      declare(
          {"browser_read", "Read text",
           "Read the visible text of the page or of a target; article leaves out all but the main content.",
           ReadOnly},
          Settles | TakesSubject,
          {{"mode", Shape::choice({"visible", "article"}).or_else("visible")},
           {"max_chars", Shape::integer(500, 50000).or_else(8000)}},
          {"target | selector | "}, read),
      declare({"browser_inspect", "Inspect the page",
               "List controls, or headings and landmarks, with target handles. The scope document gives an "
               "outline, and what changed since the last one.",
               ReadOnly},
              Settles,
              {{"scope", Shape::choice({"controls", "structure", "all", "document"}).or_else("controls")},
               {"max_items", Shape::integer(1, 200).or_else(80)},
               {"root", handle_shape().about("For document: a target_ handle.")},
               {"root_selector", selector_shape()},
               {"max_depth", Shape::integer(1, 12).about("For document; 6 if left out.")}},
              {"root | root_selector | "}, inspect),
      declare({"browser_find", "Find by text",
               "Find controls and text by their words, best match first, with target handles.", ReadOnly},
              Settles,
              {{"text", Shape::text(1, 500).required()},
               {"scope", Shape::choice({"any", "control", "text"}).or_else("any")},
               {"max_results", Shape::integer(1, 50).or_else(20)}},
              {}, find),
      declare({"browser_diagnose", "Read console and network",
               "List console messages and requests. It collects from its first call on a tab.", ReadOnly},
              0,
              {{"source", Shape::choice({"both", "console", "network"}).or_else("both")},
               {"detail", Shape::choice({"problems", "all"}).or_else("problems")},
               {"match", Shape::text(1, 500).about("Only entries with this text, in any case.")},
               {"after", handle_shape().about("The cursor of an earlier call.")},
               {"limit", Shape::integer(1, 200).or_else(50)}},
              {}, diagnose),
      declare({"browser_execute", "Run a script",
               "Run JavaScript in the page, once, and await it. Use it only when no other tool fits.", acts},
              Settles,
              {{"script", Shape::text(1, 20000).required()},
               {"max_result_chars", Shape::integer(100, 20000).or_else(8000)}},
              {}, execute),
  };
}

}  // namespace skiff::tools::governed
