#include "host/tools/call.h"

#include "base/strings.h"
#include "host/io/log.h"
#include "host/tools/arguments.h"
#include "host/tools/loading.h"

namespace skiff::tools {
namespace {

// Beyond a call's own timeout and the watchdog: enough for an awaited promise, or for settling twice.
constexpr io::Milliseconds call_slack = 45000;

Task<Result<std::string>> load_first(Session& session, const Json& arguments) {
  const std::string address = CO_UNWRAP(session.secrets().expand_url(arguments["url"].string()));
  const std::string wanted = url::Url::parse(driver::complete_url(address)).value_or(url::Url()).href();
  driver::Tab* tab = CO_TRY(session.tab());
  bool is_there = tab->has_page() && (wanted == tab->url() || wanted == tab->requested_url());
  if (is_there) {
    const Result<Json> status = co_await tab->status();
    is_there = status || status.error().kind != cdp::crashed;
  }
  if (!is_there) {
    const Load load = CO_TRY(load_page(*tab, address, "load", arguments["timeout"].integer()));
    if (load == Load::Download)
      co_return fail("navigation failed: the URL is a download, not a page; see downloads");
    if (load == Load::Unfinished) co_return "The page did not finish loading before the timeout.\n\n";
  }
  if (tab->url() == wanted) co_return "";
  co_return concat("The page is at ", tab->url(), ", not ", wanted,
                   ": it was redirected or has moved on.\n\n");
}

std::string status_warning(const Json& status) {
  if (status["httpStatus"].integer() < 400) return {};
  const std::string& challenge = status["botChallenge"].string();
  return concat("HTTP ", describe_status(status), ": ",
                challenge.empty()
                    ? "the server answered with an error, so this is probably not the page you wanted."
                    : concat("this is a bot challenge (", challenge, "), not the page you wanted."),
                "\n\n");
}

std::string document_of(const driver::Tab* tab) {
  return tab ? concat(tab->target(), "/", tab->documents()) : "";
}

Task<Result<Reply>> run(const Tool& tool, Session& session, const Json& arguments) {
  const std::string document_before = document_of(session.current_tab());
  const bool loads = tool.has(NavigatesFirst) && arguments.contains("url");
  std::string notice;
  if (loads) notice = CO_TRY(load_first(session, arguments));
  std::string engine_notice;
  // A script's pages load side by side, so its runner chooses the moment.
  if (loads && !session.serves_script) engine_notice = co_await session.follow_needs();
  Reply reply = CO_TRY(tool.run(tool, session, arguments));
  if (engine_notice.empty() && !session.serves_script) engine_notice = co_await session.follow_needs();
  if (!engine_notice.empty()) notice.insert(0, engine_notice + "\n\n");

  driver::Tab* tab = session.current_tab();
  const bool has_landed = tab && (loads || document_of(tab) != document_before);
  Json status{{"url", tab ? tab->url() : "about:blank"}};
  if (tab && tab->has_page() && (has_landed || tool.has(ReportsPageState)))
    status = (co_await tab->status()).value_or(status);
  if (!session.serves_script) reply.text.insert(0, concat(has_landed ? status_warning(status) : "", notice));
  if (tool.has(ReportsPageState)) {
    reply.page_state.set("url", session.secrets().scrub(status["url"].string()));
    if (status["httpStatus"].integer() > 0) reply.page_state.set("httpStatus", status["httpStatus"]);
    if (!status["title"].string().empty())
      reply.page_state.set("title", session.secrets().scrub(status["title"].string()));
    if (tab) reply.text += describe_alerts(*tab);
  }
  co_return reply;
}

}  // namespace

std::string explain(const Error& error) {
  const auto with_kind = [&](ErrorKind kind, std::string_view advice = {}) {
    return concat(kind.name, ": ", error.message, advice);
  };
  if (error.kind.name.empty()) return error.message;
  if (error.kind == cdp::invalid_node_id)
    return with_kind(driver::node_not_found, "; read tree for current ids");
  if (error.kind == cdp::unknown_session) return with_kind(driver::frame_not_loaded);
  if (error.kind == cdp::unknown_method)
    return concat(driver::internal_error.name, ": this engine cannot do that yet (", error.message,
                  "); start Skiff with --engine chromium");
  const bool is_protocol_error =
      error.kind == cdp::failed || error.kind == cdp::bad_params || error.kind == cdp::bad_message;
  return with_kind(is_protocol_error ? driver::internal_error : error.kind);
}

Reply error_reply(const Error& error) {
  Reply reply(explain(error));
  if (error.kind == driver::crashed) reply.text += "; goto loads a page afresh";
  if (!error.kind.name.empty()) reply.error_kind = reply.text.substr(0, reply.text.find(':'));
  reply.is_error = true;
  return reply;
}

Task<Reply> call_tool(const Tool& tool, Session& session, Json arguments) {
  const io::Semaphore::Permit turn = co_await session.turns().acquire();
  log::info("tools", tool.name);
  const Result<Json> checked = check_arguments(tool, arguments, session.secrets());
  Result<Reply> outcome = checked.transform([](const Json&) { return Reply(""); });
  if (checked) {
    const io::Milliseconds limit =
        (*checked)["timeout"].integer() + session.environment().launcher.options().watchdog + call_slack;
    const Error late{driver::timed_out,
                     concat("the page did not answer within ", limit, " ms; goto loads it afresh")};
    outcome = co_await io::within(limit, late, run(tool, session, *checked));
    co_await session.end_call();
  }
  Reply reply = outcome ? std::move(*outcome) : error_reply(outcome.error());
  reply.text = session.secrets().scrub(reply.text);
  co_return reply;
}

}  // namespace skiff::tools
