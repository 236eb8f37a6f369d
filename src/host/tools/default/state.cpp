#include "base/strings.h"
#include "host/io/files.h"
#include "host/net/site.h"
#include "host/tools/arguments.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/loading.h"

namespace skiff::tools {
namespace {

struct ConsoleLogs {
  static Tool declare() {
    return tool<ConsoleLogs>({"consoleLogs", "Read the console",
                              "The console messages and uncaught errors since the last call.",
                              ReadOnly | NotIdempotent});
  }

  static Task<Result<Reply>> run(Session& session) {
    driver::Tab* tab = session.current_tab();
    const std::string lines = tab ? tab->log().drain() : "";
    co_return lines.empty() ? "No console messages." : lines;
  }
};

struct GetUrl {
  static Tool declare() {
    return tool<GetUrl>({"getUrl", "Get the URL", "The current page's URL.", ReadOnly});
  }

  static Task<Result<Reply>> run(Session& session) {
    driver::Tab* tab = CO_UNWRAP(session.page());
    co_return CO_TRY(tab->status())["url"].string();
  }
};

struct PageStatus {
  static Tool declare() {
    return tool<PageStatus>(
        {"pageStatus", "Diagnose the page",
         "Why a page is blank or broken: its HTTP status, bot challenges, script errors, missing "
         "features, and failed or blocked requests.",
         ReadOnly});
  }

  static Task<Result<Reply>> run(Session& session) {
    // A failed navigation has no page, but does have a status.
    driver::Tab* tab = session.current_tab();
    if (!tab) tab = CO_UNWRAP(session.page());
    Json status = CO_TRY(tab->status());
    for (const std::string_view extra : {"headers", "title", "documentError"}) status.take(extra);
    const std::vector<std::string>& errors = tab->log().exceptions();
    if (!errors.empty()) status.set("errors", Json::Array(errors.begin(), errors.end()));
    co_return status.dump();
  }
};

struct GetCookies {
  std::optional<std::string> url;
  bool all = false;

  static Tool declare() {
    return tool<GetCookies>(
        {"getCookies", "List cookies", "The cookies of the current page's host.", ReadOnly},
        {param("url", &GetCookies::url, "Use this URL's host instead."),
         param("all", &GetCookies::all, "Every cookie of the session.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    const auto page = session.page();
    if (!all && !url && !page) co_return Reply("No current page. Pass url, or all: true.");
    const std::string address = all ? "" : url.value_or(page ? (*page)->url() : "");
    const std::string host = host_of(driver::complete_url(address));
    if (!all && url && host.empty())
      co_return fail(driver::invalid_params, concat("'", address, "' is not a URL with a host"));

    driver::Context* context = CO_TRY(session.context());
    const std::vector<net::Cookie> cookies = CO_TRY(context->cookies());
    std::set<std::string> lines;
    for (const net::Cookie& cookie : cookies) {
      if (!all && (cookie.host_only ? host != cookie.domain : !net::domain_matches(host, cookie.domain)))
        continue;
      lines.insert(concat(cookie.name, "=", cookie.value, "; domain=", cookie.host_only ? "" : ".",
                          cookie.domain, "; path=", cookie.path, cookie.secure ? "; Secure" : "",
                          cookie.http_only ? "; HttpOnly" : ""));
    }
    if (!lines.empty()) co_return join(lines, "\n");
    co_return all || cookies.empty() ? "No cookies." : concat("No cookies for ", address, ".");
  }
};

struct GetEnv {
  std::optional<Unexpanded> name;

  static Tool declare() {
    return tool<GetEnv>(
        {"getEnv", "List LP_* variables",
         "The names of the user's LP_* variables, or one's value unless it is secret. To use one, do "
         "not read it: write $LP_NAME in any argument.",
         ReadOnly},
        {param("name", &GetEnv::name, "A variable; omit it to list the names.")});
  }

  Task<Result<Reply>> run(Session& session) const {
    const auto& variables = session.secrets().variables();
    if (!name || name->text.empty()) {
      if (variables.empty()) co_return Reply("No LP_* environment variables are set.");
      std::string text = concat("LP_* environment variables (", variables.size(), "):");
      for (const auto& [variable, value] : variables) text += "\n  " + variable;
      co_return text;
    }
    const std::string wanted = name->text.substr(name->text.starts_with('$') ? 1 : 0);
    if (!variables.contains(wanted)) co_return concat("Environment variable '", wanted, "' is not set");
    if (session.secrets().is_secret(wanted))
      co_return fail(driver::invalid_params,
                     concat(wanted, " is a secret; write $", wanted, " in an argument to use it"));
    co_return variables.at(wanted);
  }
};

struct Downloads {
  static Tool declare() {
    return tool<Downloads>({"downloads", "List downloads",
                            "The downloads and where each is saved, after waiting up to 10 s for them.",
                            Recorded | ReadOnly});
  }

  static Task<Result<Reply>> run(Session& session) {
    driver::Context* context = CO_TRY(session.context());
    if (const auto& problem = session.download_problem()) co_return std::unexpected(*problem);
    co_await context->downloads().wait_until_idle(10000);
    Json entries = Json::array();
    for (const driver::Download& download : context->downloads().all()) {
      using enum driver::Download::State;
      Json entry{{"url", download.url}, {"name", download.name}};
      if (download.state == Saved) entry.set("path", download.path);
      if (download.state == Saved)
        entry.set("bytes", download.bytes);
      else
        entry.set("state", download.state == Failed ? "failed" : "in progress");
      entries.push(std::move(entry));
    }
    co_return entries.dump();
  }
};

struct State {
  std::string action;
  std::string path;

  static Tool declare() {
    return tool<State>(
        {"state", "Save or load a login",
         "Save the session's cookies and local storage as a Playwright storageState file, or load one "
         "and then goto the site.",
         Recorded | Destructive},
        {param("action", &State::action, "What to do.").one_of({"save", "load"}),
         param("path", &State::path, "The file, relative to the working folder.")});
  }

  static std::string summary(const store::State& state) {
    const auto origins =
        std::ranges::count_if(state.local_storage, [](const auto& entry) { return !entry.second.empty(); });
    return concat(state.cookies.size(), " cookie(s) and the local storage of ", origins, " origin(s)");
  }

  Task<Result<Reply>> run(Session& session) const {
    const std::string file = CO_UNWRAP(resolve_path(path));
    driver::Context* context = CO_TRY(session.context());
    if (action == "save") {
      const store::State state = CO_TRY(context->save_state());
      CO_UNWRAP(io::write_file(file, store::serialize_state(state), io::FileAccess::OwnerOnly));
      co_return concat("Saved ", summary(state), " to ", file);
    }
    store::State state = CO_UNWRAP(store::read_state_file(file));
    const size_t expired =
        std::erase_if(state.cookies, [](const net::Cookie& c) { return c.has_expired(net::current_time()); });
    const size_t refused = CO_TRY(context->load_state(state));
    co_return concat("Loaded ", summary(state), " from ", file,
                     expired > 0 ? concat("; left out ", expired, " expired") : "",
                     refused > 0 ? concat("; the browser refused ", refused, " of the cookies") : "");
  }
};

}  // namespace

std::vector<Tool> state_tools() {
  return {ConsoleLogs::declare(), GetUrl::declare(),    PageStatus::declare(), GetCookies::declare(),
          GetEnv::declare(),      Downloads::declare(), State::declare()};
}

}  // namespace skiff::tools
