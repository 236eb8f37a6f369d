#include "host/batch/visitor.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/batch/address.h"
#include "host/batch/sitemap.h"
#include "host/driver/needs.h"
#include "host/io/log.h"
#include "host/net/wildcard.h"
#include "host/tools/loading.h"

namespace skiff::batch {
namespace {

constexpr size_t max_log_bytes = 64U << 10U;
constexpr size_t max_link_bytes = 8192;
constexpr ErrorKind script_error{"ScriptError"};

// Runs in a world of its own, where the page's scripts have changed nothing.
constexpr std::string_view find_links = R"((obeysRobots) => {
  const says = (text, words) => obeysRobots && (text ?? "").toLowerCase().split(/[\s,]+/).some((word) => words.includes(word));
  const metas = document.querySelectorAll('meta[name="robots" i], meta[name="skiff" i]');
  if ([...metas].some((meta) => says(meta.getAttribute("content"), ["nofollow", "none"]))) return { links: [] };
  const inside = (root) => [...root.querySelectorAll("*")].flatMap((node) => (node.shadowRoot ? [node, ...inside(node.shadowRoot)] : node));
  const anchors = inside(document).filter((node) => node.matches("a[href]:not([download]), area[href]"));
  const followed = anchors.filter((anchor) => !says(anchor.getAttribute("rel"), ["nofollow"]));
  return { links: followed.map((anchor) => URL.parse(anchor.getAttribute("href"), document.baseURI)?.href) };
})";

}  // namespace

Visitor::Visitor(const Job& job, tools::Environment& environment, store::State initial)
    : job_(job),
      environment_(environment),
      initial_(std::move(initial)),
      script_zygote_(environment.launcher.options()) {}

bool Visitor::matches_patterns(const url::Url& url) const {
  return job_.patterns.empty() || std::ranges::any_of(job_.patterns, [&](const std::string& pattern) {
           return net::matches_wildcard(to_ascii_lower(pattern), to_ascii_lower(url.href_without_fragment()));
         });
}

Task<Outcome> Visitor::visit_sitemap(const Item& item) {
  const url::Url base = url::Url::parse(item.url).value_or(url::Url());
  Sitemap sitemap;
  Result<void> read = co_await read_sitemap(environment_.launcher.network(), base, sitemap);
  if (read && sitemap.is_index && item.depth == -1)
    read = fail({"BadSitemap"}, "its indexes are nested too deeply");
  Outcome outcome{.status = sitemap.status, .links_to_sitemaps = sitemap.is_index};
  if (!read) {
    outcome.error = read.error();
    co_return outcome;
  }
  for (const std::string& text : sitemap.urls) {
    const std::optional<url::Url> url = url::Url::parse(text, &base);
    if (text.empty() || !url || !url->is_http())
      log::warn("batch", concat(item.url, " lists '", truncate_utf8(text, 200),
                                "', which is not an http or https URL"));
    else if (sitemap.is_index || matches_patterns(*url))
      outcome.links.push_back(url->href());
  }
  co_return outcome;
}

Task<Result<std::vector<std::string>>> Visitor::links_to_follow(const Item& item, driver::Tab& tab) const {
  std::vector<std::string> links;
  const url::Url page = url::Url::parse(tab.url()).value_or(url::Url());
  // The user's own URL may redirect to another site, but a link that does has left it.
  if (item.depth > 0 && !is_same_host(page, url::Url::parse(item.url).value_or(url::Url()))) co_return links;
  const bool obeys_robots = environment_.launcher.network().options().obey_robots;
  const Json world =
      CO_TRY(tab.call("Page.createIsolatedWorld", {{"frameId", tab.target()}, {"worldName", "skiff-links"}}));
  const Json found = CO_TRY(tab.call(
      "Runtime.evaluate", {{"expression", concat("(", find_links, ")(", Json(obeys_robots).dump(), ")")},
                           {"contextId", world["executionContextId"]},
                           {"returnByValue", true}}));
  if (const Json* thrown = found.find("exceptionDetails"))
    co_return fail(driver::internal_error, driver::exception_message(*thrown));
  std::set<std::string> distinct;
  for (const Json& link : found["result"]["value"]["links"].items()) {
    const std::optional<url::Url> url = url::Url::parse(link.string());
    if (!url || !url->is_http() || url->href().size() > max_link_bytes || !is_same_host(*url, page) ||
        !matches_patterns(*url))
      continue;
    if (distinct.emplace(url->href_without_fragment()).second)
      links.emplace_back(url->href_without_fragment());
  }
  co_return links;
}

Task<Result<void>> Visitor::run_script(const Item& item, tools::Session& session, Outcome& outcome) {
  if (!job_.script) co_return {};
  outcome.has_run_script = true;
  const auto keep = [&outcome](std::string_view text) {
    outcome.log += truncate_utf8(text, max_log_bytes - outcome.log.size());
  };
  const Error late{script_error,
                   concat("the script was not done within --script-timeout ", job_.script_time)};
  const Result<std::string> result = co_await io::within(
      job_.script_time, late,
      script::run_on_page(session, *job_.script, {script_zygote_, item.url, item.fields, keep}));
  if (!result) co_return fail(script_error, result.error().message);
  outcome.result = *result;
  co_return {};
}

// With a `need`, it has stopped early so that Chromium can load the page.
Task<Result<void>> Visitor::read_page(const Item& item, tools::Session& session, Outcome& outcome,
                                      std::optional<std::string>& need) {
  driver::Tab* tab = CO_TRY(session.tab());
  LoadedPage page = co_await job_.load_page(*tab, item.url);
  outcome.status = page.status["httpStatus"].integer();
  if (outcome.status > 0) outcome.final_url = page.status["url"].string();
  outcome.title = page.status["title"].string();
  if (outcome.status >= 400) co_return fail(http_error, "HTTP " + tools::describe_status(page.status));
  if (session.launcher().options().moves_to_chromium && !tab->shows_answer_to_post())
    need = co_await driver::find_unmet_need(*tab);
  if (need) {
    const auto chromium = co_await session.launcher().chromium().link();
    if (chromium) co_return {};
    outcome.notice = concat(driver::describe_need(*std::exchange(need, {})),
                            ". It stays there: ", chromium.error().message, ".");
  }
  if (page.error) co_return std::unexpected(*page.error);
  outcome.content = std::move(page.content);
  if (item.depth < job_.depth || job_.lists_links) outcome.links = CO_TRY(links_to_follow(item, *tab));
  co_return co_await run_script(item, session, outcome);
}

Task<Result<Outcome>> Visitor::visit_page(const Item& item, tools::Environment& environment) {
  // A session with files uses the browser's own context, which all such sessions share.
  tools::Session session(environment, "batch",
                         job_.shares_session ? std::optional(tools::StateFiles()) : std::nullopt);
  driver::Context* context = CO_TRY(session.context());
  if (!job_.shares_session) CO_TRY(context->load_state(initial_));
  Outcome outcome;
  std::optional<std::string> need;
  if (const Result<void> read = co_await read_page(item, session, outcome, need); !read)
    outcome.error = read.error();
  // So that they close with the session.
  if (driver::Context* live = session.live_context()) co_await live->adopt_popups();
  if (!need) co_return outcome;

  tools::Environment in_chromium{environment.launcher.chromium(), environment.secrets,
                                 environment.tab_options, environment.download_folder};
  outcome = CO_TRY(visit_page(item, in_chromium));
  outcome.notice = driver::describe_need(*need) + ", so it was loaded again in Chromium.";
  co_return outcome;
}

void Visitor::scrub(Outcome& outcome) const {
  const tools::Secrets& secrets = environment_.secrets;
  if (!secrets.has_secrets()) return;
  for (std::string* text : {&outcome.final_url, &outcome.title}) *text = secrets.scrub(*text);
  if (outcome.error) outcome.error->message = secrets.scrub(outcome.error->message);
}

Task<Result<Outcome>> Visitor::visit(Item item) {
  if (!item.problem.empty()) co_return Outcome{.error = Error{{}, item.problem}};
  Outcome outcome;
  if (item.is_sitemap())
    outcome = co_await visit_sitemap(item);
  else
    outcome = CO_TRY(visit_page(item, environment_));
  scrub(outcome);
  co_return outcome;
}

}  // namespace skiff::batch
