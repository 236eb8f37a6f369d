#include <sched.h>

#include "base/strings.h"
#include "host/batch/address.h"
#include "host/batch/runner.h"
#include "host/batch/seeding.h"
#include "host/cli/commands.h"
#include "host/cli/page_dump.h"
#include "host/cli/syntax.h"
#include "host/io/files.h"
#include "host/io/signal_watcher.h"
#include "host/store/digest.h"

namespace skiff::cli {

struct BatchSettings {
  batch::Job job;
  std::string script_file;
  bool ignores_robots = false;
  // 0: none.
  int64_t turns_fd = 0;
};

namespace {

// The job is complete, and some of its records are errors.
constexpr int exit_some_failed = 3;
// Pages spend much of their time waiting for the network.
constexpr int64_t pages_per_core = 4;

int64_t usable_cores() {
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Result<void> set_encoding(url::Encoding& setting, const std::string& label) {
  const std::optional<url::Encoding> encoding = url::Encoding::for_label(label);
  if (!encoding) return fail(concat("'", label, "' is not an encoding, such as windows-1252 or shift_jis"));
  setting = *encoding;
  return {};
}

Result<void> add_sitemap(batch::Job& job, const std::string& address) {
  job.sitemaps.push_back(TRY(batch::parse_address(address)).href());
  return {};
}

Json dump_identity(const FetchSettings& fetch) {
  const auto digest = [](const std::string& text) { return store::sha256(text); };
  return {{"--dump", fetch.format},
          {"--dump-selector", fetch.selector.value_or("")},
          {"--dump-max-bytes", fetch.max_bytes},
          {"--strip-mode", store::canonical_json(fetch.strip)},
          {"--with-base", fetch.with_base},
          {"--with-frames", fetch.with_frames},
          {"--inject-script", digest(join(fetch.injected_scripts, "\n"))}};
}

Task<batch::LoadedPage> load_page(const Settings& settings, driver::Tab& tab, std::string url) {
  PageDump dump = co_await dump_page(tab, std::move(url), settings);
  batch::LoadedPage page{.status = std::move(dump.status), .error = std::move(dump.error)};
  const std::string& format = settings.fetch.format;
  if (is_one_of(format, {"png", "pdf"}))
    page.content = base64_encode(dump.content);
  else if (!format.empty())
    page.content =
        settings.secrets.has_secrets() ? settings.secrets.scrub(dump.content) : std::move(dump.content);
  co_return page;
}

Result<void> check_inputs(const batch::Job& job) {
  if (job.inputs.empty() && job.sitemaps.empty())
    return fail("batch needs a list, a URL or --sitemap; see skiff help batch");
  if (!job.patterns.empty() && job.depth == 0 && job.sitemaps.empty() && !job.lists_links)
    return fail("--follow needs --depth, --sitemap or --links");
  for (const std::string& input : job.inputs) {
    if (input == "-" || batch::is_url_operand(input)) continue;
    if (!io::exists(input)) return fail(concat("there is no file at ", input, "; a URL needs its https://"));
    if (io::is_regular_file(input) && !job.output.empty() &&
        io::real_path(input) == io::real_path(job.output))
      return fail(concat(input, " cannot be both input and --output"));
  }
  return {};
}

// Fills in what follows from the flags.
Result<void> complete_job(Settings& settings, BatchSettings& own) {
  const auto given = [&](std::string_view flag) { return settings.given_flags.contains(flag); };
  batch::Job& job = own.job;
  job.inputs = settings.operands;
  TRY(check_inputs(job));
  if (own.ignores_robots && given("obey-robots")) return fail("--ignore-robots conflicts with --obey-robots");
  job.shares_session |= given("profile-dir") || given("cookie-jar");
  if (job.shares_session && settings.browser.moves_to_chromium)
    return fail("pages that share a session need --engine light or chromium");

  if (own.script_file == "-") return fail("--script takes a file");
  if (!own.script_file.empty()) job.script = TRY(script::Source::read(own.script_file));
  if (job.script && !given("dump")) {
    for (const char* flag : {"dump-selector", "dump-max-bytes", "strip-mode", "with-base", "with-frames"})
      if (given(flag)) return fail(concat("with --script, --", flag, " needs --dump"));
    settings.fetch.format.clear();
  }
  TRY(check_dump_flags(settings.fetch));
  // So that a page's status is read after a failure too.
  settings.fetch.json = true;
  job.dump_identity = dump_identity(settings.fetch);
  job.load_page = std::bind_front(load_page, std::cref(settings));

  if (!given("concurrency")) job.concurrency = pages_per_core * usable_cores();
  net::Options& network = settings.network;
  network.obey_robots = !own.ignores_robots;
  if (settings.browser.engine == browser::Engine::Light && !settings.browser.moves_to_chromium) {
    if (!given("http-max-concurrent"))
      network.max_concurrent = std::max(network.max_concurrent, job.concurrency * 4);
    if (!given("http-max-host-open"))
      network.max_host_connections = std::max(network.max_host_connections, job.pace.lanes);
  }
  return {};
}

Task<> stop_without_turns(io::Promise<> closed, batch::Runner& runner) {
  co_await closed;
  runner.stop({{}, "the program at --turns-fd has gone, or broke the protocol"});
}

Task<Result<void>> prepare_session(const batch::Job& job, tools::Session& owner) {
  if (job.script) {
    const Result<void> compiled = co_await script::check_syntax(owner, *job.script);
    if (!compiled) co_return fail(strip_and_collapse_whitespace(compiled.error().message));
  }
  // This loads the cookies and the profile. Chromium keeps session cookies only while a window is open.
  if (job.shares_session) CO_TRY(owner.tab());
  co_return {};
}

Task<Result<int>> run_to_end(const batch::Job& job, tools::Session& owner, batch::Runner& runner,
                             bool can_resume) {
  // A job that was stopped has not succeeded, so no signal is a clean exit here.
  const io::SignalWatcher signals({SIGINT, SIGTERM, SIGHUP},
                                  [&runner] { runner.stop({{}, "stopped by a signal"}); });
  CO_TRY(prepare_session(job, owner));
  const Result<void> ran = co_await runner.run();
  const batch::Tally tally = runner.tally();
  if (!ran)
    co_return fail(concat(ran.error().message, can_resume ? "; the same command resumes the job" : ""));
  report(concat(tally.done, tally.done == 1 ? " record, " : " records, ", tally.failed, " failed"));
  co_return tally.failed > 0 ? exit_some_failed : 0;
}

}  // namespace

CommandSyntax batch_syntax(Settings& settings) {
  settings.batch = std::make_shared<BatchSettings>();
  BatchSettings& own = *settings.batch;
  batch::Job& job = own.job;
  Flags flags{
      {"output", "PATH", "Write JSONL here, and resume what it holds (standard output)", set_text(job.output),
       'o'},
      {"script", "PATH", "Run this PandaScript on each page", set_text(own.script_file)},
      {"script-timeout", "MS", "Time for each run of it (120000)", set_count(job.script_time, 1)},
      {"input-format", "F", "text, csv or jsonl (by name and content)",
       set_choice(job.list.format, {"text", "csv", "jsonl"})},
      {"input-encoding", "NAME", "Of lists with no byte order mark (UTF-8)",
       std::bind_front(set_encoding, std::ref(job.list.encoding))},
      {"url-column", "NAME", "The column, its number, or the key that holds the URL",
       set_text(job.list.url_column)},
      {"sitemap", "URL", "Take the pages of this sitemap, or of this site's; repeatable",
       std::bind_front(add_sitemap, std::ref(job))},
      {"depth", "N", "Follow links within each site this many steps (0)", set_count(job.depth)},
      {"follow", "PATTERN", "Only links and sitemap entries that match; repeatable", append_to(job.patterns)},
      {"links", "", "List in each record the links that could be followed", set_bool(job.lists_links)},
      {"concurrency", "N", "Pages at once (4 for each core)", set_count(job.concurrency, 1, 1024)},
      {"host-concurrency", "N", "Pages of one host at once (1)", set_count(job.pace.lanes, 1, 1024)},
      {"host-delay", "MS", "Rest after each of a host's answers (1000)", set_count(job.pace.delay)},
      {"ignore-robots", "", "Disregard robots.txt and nofollow", set_bool(own.ignores_robots)},
      {"retries", "N", "Further attempts after a failure that may pass (2)", set_count(job.retries, 0, 100)},
      {"retry-delay", "MS", "Before the first of them, and then doubled (1000)", set_count(job.retry_delay)},
      {"share-session", "", "Let pages share cookies and storage", set_bool(job.shares_session)},
      {"turns-fd", "N", "Ask for each turn at a host on this socket", set_count(own.turns_fd, 3)}};
  for (Flag& flag : fetch_syntax(settings).own_flags)
    if (!is_one_of(flag.name, {"json", "fail-on-http-error", "metrics"})) flags.push_back(std::move(flag));
  return {.name = "batch",
          .summary =
              "Dump or script many pages: those of text, CSV or JSONL lists (- is standard input), of "
              "sitemaps, and behind links.",
          .operand_name = "LIST_OR_URL",
          .own_flags = std::move(flags),
          .common_flags = common_flags(settings)};
}

Task<Result<int>> run_batch(Settings& settings) {
  BatchSettings& own = *settings.batch;
  CO_UNWRAP(complete_job(settings, own));
  const batch::Job& job = own.job;
  std::unique_ptr<batch::SharedTurns> turns;
  if (own.turns_fd > 0) turns = CO_UNWRAP(batch::SharedTurns::adopt(static_cast<int>(own.turns_fd)));

  const std::unique_ptr<batch::Journal> journal = CO_UNWRAP(batch::Journal::open(job.output));
  tools::StateFiles files =
      CO_UNWRAP(tools::StateFiles::open(settings.cookie_file, settings.cookie_jar, settings.profile_folder));
  batch::Frontier frontier(journal->database());
  CO_UNWRAP(batch::begin_job(job, *journal, frontier));
  if (journal->is_resumed())
    report(
        concat("resuming ", job.output, ": ", journal->records(), " done, ", frontier.pages_left(), " left"));

  batch::HostPacer pacer(job.pace, turns.get());
  settings.network.pacer = &pacer;
  store::State initial = files.initial;
  Browsing browsing(settings, {.fast_clock = settings.fast_clock, .is_attended = job.script.has_value()},
                    std::move(files));
  batch::Visitor visitor(job, browsing.environment, std::move(initial));
  batch::Runner runner(job, *journal, frontier, pacer, visitor);
  io::Jobs watching;
  if (turns) watching.start(stop_without_turns(turns->closed, runner));
  co_return co_await run_in_session(browsing.session,
                                    run_to_end(job, browsing.session, runner, journal->can_resume()));
}

}  // namespace skiff::cli
