#include <unistd.h>

#include "base/startup_pages.h"
#include "base/strings.h"
#include "host/cli/commands.h"
#include "host/cli/page_dump.h"
#include "host/cli/syntax.h"
#include "host/driver/needs.h"
#include "host/io/files.h"
#include "host/net/file_url.h"
#include "host/tools/arguments.h"
#include "host/tools/call.h"
#include "host/tools/loading.h"

namespace skiff::cli {
namespace {

constexpr size_t max_parallel_pages = 4;

bool is_binary(const FetchSettings& fetch) { return is_one_of(fetch.format, {"png", "pdf"}); }

Result<void> add_strip_mode(FetchSettings& fetch, const std::string& value) {
  std::vector<std::string_view> choices(tools::strip_modes.begin(), tools::strip_modes.end());
  choices.emplace_back("full");
  std::string mode;
  TRY(set_choice(mode, choices)(value));
  if (mode != "full") fetch.strip.set(mode, true);
  if (mode == "full")
    for (const std::string_view part : {"js", "css", "ui", "invisible"}) fetch.strip.set(part, true);
  return {};
}

Flag::Effect set_optional(std::optional<std::string>& setting) {
  return [&setting](const std::string& value) { return set_text(setting.emplace())(value); };
}

Result<void> check_combination(const Settings& settings) {
  const FetchSettings& fetch = settings.fetch;
  if (settings.operands.empty()) return fail("fetch needs a URL; see skiff help fetch");
  if (settings.operands.size() > 1 && !fetch.json) return fail("more than one URL needs --json");
  return check_dump_flags(fetch);
}

// Turns paths into file: URLs, and notes them as the only files that may be opened.
Result<void> resolve_addresses(Settings& settings) {
  for (std::string& address : settings.operands) {
    if (io::is_regular_file(address)) {
      address = TRY(net::url_of_file(address)).href();
    } else if (address.starts_with('/') || address.starts_with("./") || address.starts_with("../")) {
      return fail(concat("there is no file at ", address));
    }
    const auto url = url::Url::parse(address);
    if (url && url->scheme() == "file")
      settings.browser.local_pages.push_back(TRY(net::path_of_file_url(*url)));
  }
  return {};
}

Task<PageDump> fetch_one(driver::Context& context, io::Semaphore& slots, std::string address,
                         const Settings& settings) {
  const io::Semaphore::Permit slot = co_await slots.acquire();
  const Result<std::string> expanded = settings.secrets.expand_url(address);
  if (!expanded) co_return PageDump{.error = expanded.error()};
  const Result<driver::Tab*> tab = co_await context.open_tab();
  if (!tab) co_return PageDump{.error = tab.error()};
  PageDump dump = co_await dump_page(**tab, *expanded, settings);
  if (!(*tab)->shows_answer_to_post() && settings.browser.moves_to_chromium)
    dump.need = co_await driver::find_unmet_need(**tab);
  context.close_tab(**tab);
  if (!is_binary(settings.fetch) && settings.secrets.has_secrets())
    dump.content = settings.secrets.scrub(dump.content);
  co_return dump;
}

// Loads it again in Chromium, or says why the light engine's dump stands.
Task<PageDump> fetch_in_chromium(tools::Session& session, PageDump dump, std::string address,
                                 const Settings& settings) {
  const std::string lack = driver::describe_need(dump.need.value_or(""));
  if (session.launcher().options().moves_to_chromium) {
    if (const Result<std::string> moved = co_await session.move_to_chromium(); !moved) {
      dump.notice = concat(lack, ". It stays there: ", moved.error().message, ".");
      co_return dump;
    }
  }
  const Result<driver::Context*> context = co_await session.context();
  if (!context) co_return PageDump{.error = context.error()};
  io::Semaphore slot(1);
  dump = co_await fetch_one(**context, slot, std::move(address), settings);
  dump.notice = lack + ", so it was loaded again in Chromium.";
  co_return dump;
}

Task<> fetch_and_count(io::Promise<PageDump> dump, Task<PageDump> fetch, size_t& unfinished,
                       io::Condition& progress) {
  dump.resolve(co_await fetch);
  --unfinished;
  progress.notify();
}

Json describe(const PageDump& dump, const std::string& address, const Settings& settings) {
  const auto scrubbed = [&](std::string_view text) { return settings.secrets.scrub(text); };
  Json headers = Json::array();
  for (const Json& pair : dump.status["headers"].items())
    headers.push({{"name", pair.at(0)}, {"value", scrubbed(pair.at(1).string())}});
  Json result{
      {"url", scrubbed(dump.status.is_null() ? driver::complete_url(address) : dump.status["url"].string())},
      {"http_status", dump.status["httpStatus"].integer()},
      {"headers", std::move(headers)},
      {"dump", dump.error ? "" : settings.fetch.format},
      {"content", is_binary(settings.fetch) ? base64_encode(dump.content) : dump.content},
      {"error", dump.error ? Json(scrubbed(tools::explain(*dump.error))) : Json()}};
  if (!dump.notice.empty()) result.set("notice", dump.notice);
  return result;
}

Task<Result<int>> fetch_all(tools::Session& session, const Settings& settings) {
  const FetchSettings& fetch = settings.fetch;
  driver::Context* context = CO_TRY(session.context());
  io::Semaphore slots(max_parallel_pages);
  const std::vector<io::Promise<PageDump>> dumps(settings.operands.size());
  size_t unfinished = dumps.size();
  io::Condition progress;
  io::Jobs jobs;
  for (size_t i = 0; i < dumps.size(); ++i)
    jobs.start(fetch_and_count(dumps[i], fetch_one(*context, slots, settings.operands[i], settings),
                               unfinished, progress));

  int code = 0;
  const bool is_list = dumps.size() > 1;
  for (size_t i = 0; i < dumps.size(); ++i) {
    PageDump dump = co_await dumps[i];
    if (dump.need) {
      // The move ends the context that the other pages are loading in.
      // NOLINTNEXTLINE(bugprone-infinite-loop): the other jobs count down
      while (unfinished > 0) co_await progress.changed();
      dump = co_await fetch_in_chromium(session, std::move(dump), settings.operands[i], settings);
      report(concat(is_list ? settings.operands[i] + ": " : "", dump.notice));
    }
    if (dump.error) {
      report(settings.secrets.scrub(
          concat(is_list ? settings.operands[i] + ": " : "", tools::explain(*dump.error))));
      code = exit_failure;
    } else if (fetch.fail_on_http_error && dump.status["httpStatus"].integer() >= 400 && code == 0) {
      code = exit_http_error;
    }
    std::string text =
        fetch.json ? describe(dump, settings.operands[i], settings).dump() : std::move(dump.content);
    const bool is_last = i + 1 == dumps.size();
    if (is_list) text = concat(i == 0 ? "{\"results\":[" : ",", text, is_last ? "]}" : "");
    if (is_last && !text.empty() && !text.ends_with('\n') && (fetch.json || !is_binary(fetch))) text += '\n';
    CO_UNWRAP(io::write_all(STDOUT_FILENO, text));
  }
  co_return code;
}

}  // namespace

Result<void> check_dump_flags(const FetchSettings& fetch) {
  const bool is_text_dump = is_one_of(fetch.format, {"html", "markdown"});
  if (fetch.max_bytes > 0 && !is_text_dump) return fail("--dump-max-bytes is for html and markdown");
  if (!fetch.strip.members().empty() && !is_text_dump && !is_binary(fetch))
    return fail(concat("--strip-mode does not apply to --dump ", fetch.format));
  if (fetch.selector && is_one_of(fetch.format, {"pdf", "structured_data"}))
    return fail(concat("--dump-selector does not apply to --dump ", fetch.format));
  return {};
}

CommandSyntax fetch_syntax(Settings& settings) {
  FetchSettings& fetch = settings.fetch;
  return {
      .name = "fetch",
      .summary = "Load pages and print them. A URL with no scheme gets https://; a path opens that file.",
      .operand_name = "URL",
      .own_flags =
          {{"dump", "F",
            "markdown (default), html, semantic_tree, semantic_tree_text, structured_data, png or pdf",
            set_choice(fetch.format, {"markdown", "html", "semantic_tree", "semantic_tree_text",
                                      "structured_data", "png", "pdf"})},
           {"dump-selector", "CSS", "Only the first match", set_optional(fetch.selector)},
           {"dump-max-bytes", "N", "Cut html or markdown here", set_count(fetch.max_bytes)},
           {"strip-mode", "G", "Leave out js, css, ui, invisible, shell or clutter; full is the first four",
            for_each_item([&](const std::string& value) { return add_strip_mode(fetch, value); })},
           {"with-base", "", "Add a <base> tag", set_bool(fetch.with_base)},
           {"with-frames", "", "Include the content of iframes", set_bool(fetch.with_frames)},
           {"json", "", "Print the URL, status, headers, content and error as JSON", set_bool(fetch.json)},
           {"wait-until", "S", "domcontentloaded, load, networkalmostidle, networkidle (default) or done",
            set_choice(fetch.wait_until, {tools::load_states.begin(), tools::load_states.end()})},
           {"wait-selector", "CSS", "Wait for a match", set_optional(fetch.wait_selector)},
           {"wait-script", "JS", "Wait for a truthy value", set_optional(fetch.wait_script)},
           {"wait-script-file", "PATH", "The same, from a file", from_file(set_optional(fetch.wait_script))},
           {"wait-ms", "MS", "Time for all waits (5000)", set_count(fetch.wait_time)},
           {"terminate-ms", "MS", "Hard deadline for each page, which stops its scripts",
            set_count(fetch.terminate_time, 1)},
           {"inject-script", "JS", "Run before the page's scripts; repeatable",
            append_to(fetch.injected_scripts)},
           {"inject-script-file", "PATH", "The same, from a file",
            from_file(append_to(fetch.injected_scripts))},
           {"fail-on-http-error", "", "Exit with 22 on a status of 400 or above",
            set_bool(fetch.fail_on_http_error)}},
      .common_flags = common_flags(settings)};
}

Task<Result<int>> run_fetch(Settings& settings) {
  releases_startup_pages = false;
  CO_UNWRAP(check_combination(settings));
  CO_UNWRAP(resolve_addresses(settings));
  const std::unique_ptr<Browsing> browsing =
      CO_UNWRAP(Browsing::start(settings, {.is_attended = false, .may_open_files = true}));
  browsing->launcher.prepare();
  co_return co_await run_in_session(browsing->session, fetch_all(browsing->session, settings));
}

}  // namespace skiff::cli
