#include "host/script/recording.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/io/terminal.h"
#include "host/script/script_text.h"
#include "host/tools/arguments.h"
#include "host/tools/call.h"

namespace skiff::script {
namespace {

constexpr io::Milliseconds lookup_time = 5000;

// LP.getNodeDetails of the element that the target stands for.
Task<Result<Json>> details_of(tools::Session& session, driver::Target target) {
  driver::Tab* tab = CO_UNWRAP(session.page());
  const driver::Element node = CO_TRY(driver::Element::find(*tab, target));
  const driver::Element element = CO_TRY(node.ask_for_node("elementOf"));
  const int64_t id = CO_TRY(element.backend_id());
  co_return CO_TRY(tab->call("LP.getNodeDetails", {{"backendNodeId", id}})).take("nodeDetails");
}

bool holds_placeholder(const tools::Secrets& secrets, const std::string& value) {
  return secrets.scrub_script(value).contains("$LP_");
}

// Only strings, so that a variable whose value is a word of the script cannot break it.
Json scrubbed(const Json& value, const tools::Secrets& secrets) {
  if (value.is_string()) return secrets.scrub_script(value.string());
  Json copy = value.is_array() ? Json::array() : value;
  for (const Json& item : value.items()) copy.push(scrubbed(item, secrets));
  for (const auto& [key, member] : value.members())
    if (!is_one_of(key, {"waitUntil", "state", "action"})) copy.set(key, scrubbed(member, secrets));
  return copy;
}

}  // namespace

Recording::Place Recording::Place::of(const tools::Session& session) {
  const driver::Tab* tab = session.current_tab();
  return tab ? Place{tab->target(), tab->url(), tab->documents()} : Place();
}

Task<tools::Reply> Recording::call(const tools::Tool& tool, tools::Session& session, Json arguments) {
  Json kept = tools::given_arguments(tool, arguments);
  const Json id = tool.has(tools::Recorded) ? kept.take("backendNodeId") : Json();
  const bool needs_selector = !id.is_null() && !kept.contains("selector");
  const bool fills_text =
      tool.name == "fill" && !holds_placeholder(session.secrets(), kept["value"].string());
  Json details;
  if (needs_selector || fills_text) {
    driver::Target target{.backend_node_id = id.integer()};
    if (!needs_selector) target.selector = kept["selector"].string();
    details = (co_await io::within(lookup_time, {}, details_of(session, target))).value_or(Json());
  }

  const Place before = Place::of(session);
  tools::Reply reply = co_await tools::call_tool(tool, session, std::move(arguments));
  if (reply.is_error) co_return reply;
  if (needs_selector && !details.contains("selector")) {
    const std::string warning = concat("This ", tool.name, " is not recorded: its node has no selector.");
    io::print_line(STDERR_FILENO, warning);
    add({.kind = Step::Kind::Comment, .comment = warning});
    co_return reply;
  }
  if (needs_selector) kept.set("selector", details["selector"]);
  if (fills_text && details["inputType"].string() == "password" && !kept["value"].string().empty())
    io::print_line(STDERR_FILENO,
                   "Warning: that password is recorded as typed. Keep it in an LP_* variable, and "
                   "write $LP_PASSWORD.");
  note(tool, tools::given_arguments(tool, kept), before, Place::of(session));
  co_return reply;
}

void Recording::note(const tools::Tool& tool, Json arguments, const Place& before, const Place& after) {
  const Method* method = find_method(tool.name);
  const bool has_navigated =
      arguments.contains("url") && (after.target != before.target || after.documents != before.documents);
  if (!method || (tool.name == "screenshot" && !arguments.contains("path"))) {
    if (has_navigated) {
      Json visit{{"url", arguments["url"]}};
      if (arguments.contains("timeout")) visit.set("timeout", arguments["timeout"]);
      add_call(page_for(after.target), "goto", std::move(visit));
    }
    const bool has_closed_page = tool.name == "tabs" && after.target != before.target &&
                                 equals_ignoring_case(arguments["action"].string(), "close");
    if (const auto closed = has_closed_page ? pages_.extract(before.target) : decltype(pages_)::node_type();
        closed &&
        std::ranges::none_of(pages_, [&](const auto& entry) { return entry.second == closed.mapped(); }))
      add({.kind = Step::Kind::Close, .page = closed.mapped()});
    return;
  }

  const size_t page = page_for(before.target.empty() ? after.target : before.target);
  pages_.emplace(after.target, page);
  // A page that was there before the recording began must be opened first.
  if (tool.name != "goto" && method->needs_page && !loaded_.contains(page))
    add_call(page, "goto", {{"url", arguments.contains("url") ? arguments.take("url") : Json(before.url)}});
  add_call(page, tool.name, std::move(arguments));
}

size_t Recording::page_for(const std::string& target) {
  // Before there is a tab, a call belongs to the page that comes next.
  if (target.empty()) return page_count_;
  const auto [entry, is_new] = pages_.emplace(target, page_count_);
  page_count_ += is_new;
  return entry->second;
}

void Recording::add_call(size_t page, std::string_view method, Json arguments) {
  if (method == "goto") loaded_.insert(page);
  // The wait says what is needed, so the goto need not wait for more.
  if (Step* last = steps_.empty() ? nullptr : &steps_.back();
      method.starts_with("waitFor") && last && last->page == page && last->method == find_method("goto") &&
      !last->arguments.contains("waitUntil"))
    last->arguments.set("waitUntil", "domcontentloaded");
  // A model's earlier extracts were tries, unless later steps may read them from `lp`.
  if (method == "extract" && turn_start_) {
    const auto is_try = [](const Step& step) {
      return step.method == find_method("extract") && !step.arguments.contains("save");
    };
    const auto turn = steps_.begin() + static_cast<ptrdiff_t>(*turn_start_);
    steps_.erase(std::remove_if(turn, steps_.end(), is_try), steps_.end());
  }
  add({.page = page, .method = find_method(method), .arguments = std::move(arguments)});
}

void Recording::add(Step step) {
  if (!unwritten_prompt_.empty())
    steps_.push_back({.kind = Step::Kind::Comment, .comment = std::exchange(unwritten_prompt_, {})});
  steps_.push_back(std::move(step));
}

void Recording::begin_turn(std::string prompt) {
  turn_start_ = steps_.size();
  unwritten_prompt_ = std::move(prompt);
}

void Recording::end_turn() {
  turn_start_.reset();
  unwritten_prompt_.clear();
}

std::string Recording::text(const tools::Secrets& secrets, std::string_view earlier) const {
  std::string declarations;
  std::string lines;
  for (const Step& step : steps_) {
    if (step.kind == Step::Kind::Comment) {
      lines += comment_lines(secrets.scrub_script(step.comment));
      continue;
    }
    const std::string page = step.page == 0 ? "page" : concat("page", step.page + 1);
    const std::string declared = concat(" ", page, " = new Page(");
    if (!earlier.contains(declared) && !declarations.contains(declared))
      declarations += concat("const", declared, ");\n");
    lines += step.kind == Step::Kind::Close
                 ? page + ".close();\n"
                 : call_lines(page, *step.method, scrubbed(step.arguments, secrets));
  }
  return declarations + lines;
}

}  // namespace skiff::script
