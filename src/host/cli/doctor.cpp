#include "host/cli/doctor.h"

#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/strings.h"
#include "base/version.h"
#include "host/browser/light/font_cache.h"
#include "host/cli/syntax.h"
#include "host/driver/evaluate.h"
#include "host/io/files.h"
#include "host/io/process.h"
#include "host/net/curl_multi.h"

namespace skiff::cli {
namespace {

constexpr io::Milliseconds start_time = 60000;

// Something that Skiff can work without is a warning.
constexpr std::string_view ok = "ok  ";
constexpr std::string_view warning = "warn";
constexpr std::string_view failure = "FAIL";

struct Finding {
  std::string_view verdict;
  std::string detail;
  std::string remedy;
};

constexpr std::string_view font_probe = R"((() => {
  const width = (family, text) => {
    const span = document.body.appendChild(document.createElement("span"));
    span.style.font = `100px ${family}`;
    span.textContent = text;
    return span.getBoundingClientRect().width;
  };
  const isInstalled = (family) => width(`"${family}", monospace`, "iii") !== width("monospace", "iii");
  return {
    hasText: width("sans-serif", "i") < width("sans-serif", "W"),
    hasCommonMetrics: isInstalled("Arial") && isInstalled("Times New Roman"),
    hasIdeographs: Math.round(width("sans-serif", "\u6f22")) === 100,
  };
})())";

Task<Result<Json>> evaluate_in_page(tools::Session& session, std::string script) {
  driver::Context* context = CO_TRY(session.context());
  driver::Tab* tab = CO_TRY(context->open_tab());
  CO_TRY(tab->navigate("data:text/html,<body>", start_time));
  CO_TRY(tab->wait_for_state("load", start_time));
  co_return CO_TRY(driver::evaluate(*tab, script, Json())).value;
}

// Starts the browser as any other command would, and asks a page.
Task<Result<Json>> ask_browser(Settings settings, std::string script) {
  const std::unique_ptr<Browsing> browsing = CO_UNWRAP(Browsing::start(settings));
  co_return co_await io::within(start_time, {{}, "the browser did not answer"},
                                evaluate_in_page(browsing->session, std::move(script)));
}

Finding check_engine(const Result<Json>& probed) {
  if (probed) return {ok, "a page loads and runs its script"};
  return {failure, probed.error().message,
          "Install Skiff again, with all of its folder; `skiff fetch --log-level info URL` shows more."};
}

Task<Finding> check_sandbox(Settings settings) {
  const long abi = syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (abi < 1)
    co_return Finding{
        failure, io::system_failure("Landlock is not available").error().message,
        "Use Linux 5.13 or later with landlock in its lsm= boot parameter. In a container, let the "
        "seccomp profile allow the landlock_* calls. Until then tabs have no fonts."};
  if (prctl(PR_GET_SECCOMP) < 0)
    co_return Finding{failure, io::system_failure("seccomp is not available").error().message,
                      "Use a kernel with CONFIG_SECCOMP_FILTER."};
  settings.browser.require_sandbox = true;
  if (const Result<Json> ran = co_await ask_browser(std::move(settings), "0"); !ran)
    co_return Finding{failure, "no page ran inside it: " + ran.error().message,
                      "Mend the engine first. In a container, allow the seccomp and landlock_* calls."};
  co_return Finding{ok, concat("tabs run under seccomp and Landlock (ABI ", abi, ")")};
}

Finding check_fonts(const Result<Json>& probed, const Result<void>& cached) {
  if (!probed) return {failure, "not checked", "Mend the engine first."};
  if (!(*probed)["hasText"].boolean())
    return {failure, "tabs find no font",
            "Mend the sandbox if it failed; else put a TrueType font in /usr/local/share/fonts."};
  std::vector<std::string> lacks;
  std::vector<std::string_view> remedies;
  if (!(*probed)["hasCommonMetrics"].boolean()) {
    lacks.emplace_back("nothing has the metrics of Arial and Times New Roman");
    remedies.emplace_back("Install the Liberation fonts (fonts-liberation on Debian).");
  }
  if (!(*probed)["hasIdeographs"].boolean()) {
    lacks.emplace_back("pictures will lack Chinese and Japanese characters");
    remedies.emplace_back("Install Noto CJK (fonts-noto-cjk on Debian).");
  }
  if (!cached) {
    lacks.push_back(concat("each tab reads every font (", cached.error().message, ")"));
    remedies.emplace_back("Set XDG_CACHE_HOME to a folder that this user can write.");
  }
  if (lacks.empty()) return {ok, "text is laid out with the usual metrics"};
  return {warning, "text is laid out, but " + join(lacks, "; "), join(remedies, " ")};
}

size_t count_certificates(std::string_view pem) {
  return std::ranges::count_if(split(pem, '\n'),
                               [](std::string_view line) { return line.contains("BEGIN CERTIFICATE"); });
}

Finding check_trust_store(const net::Options& network) {
  if (const size_t given = count_certificates(network.trusted_certificates); given > 0)
    return {ok, concat(given, " from --ca-cert and --ca-path")};
  const net::TrustStore store = net::find_system_trust_store();
  const size_t bundled = count_certificates(io::read_file(store.file).value_or(""));
  if (bundled > 0) return {ok, concat(bundled, " in ", store.file)};
  // OpenSSL finds a folder's certificates only under their hashes. A bundle that it cannot read fails them
  // all.
  size_t hashed = 0;
  for (const std::string_view folder : split(store.folder, ':'))
    for (const std::string& path : io::files_by_age(std::string(folder)))
      hashed += path.ends_with(".0") && io::is_regular_file(path) ? 1 : 0;
  if (hashed > 0 && store.file.empty()) return {ok, concat(hashed, " in ", store.folder)};
  return {failure, concat("none in ", store.file.empty() ? store.folder : store.file, ", so https will fail"),
          "Install the ca-certificates package, or name a PEM file in SSL_CERT_FILE or with --ca-cert."};
}

Task<Finding> check_chromium(Settings settings) {
  const Result<std::string> path = browser::find_chromium(settings.browser);
  if (!path)
    co_return Finding{settings.given_flags.contains("chromium") ? failure : warning, path.error().message,
                      "Only --engine chromium and auto need it. On Debian, the package is chromium."};
  settings.browser.engine = browser::Engine::Chromium;
  const Result<Json> ran = co_await ask_browser(std::move(settings), "0");
  if (ran) co_return Finding{ok, *path + " starts and loads a page"};
  co_return Finding{failure, concat(*path, ": ", ran.error().message),
                    "Run it with --headless to see why. Its own sandbox needs user namespaces or its setuid "
                    "helper (chromium-sandbox on Debian)."};
}

}  // namespace

CommandSyntax doctor_syntax(Settings& settings) {
  Flags flags = common_flags(settings);
  std::erase_if(flags,
                [](const Flag& flag) { return !is_one_of(flag.name, {"chromium", "ca-cert", "ca-path"}); });
  return {.name = "doctor",
          .summary = "Check the engine, the sandbox, fonts, CA certificates and Chromium.",
          .own_flags = std::move(flags)};
}

Task<Result<int>> run_doctor(Settings& settings) {
  int code = 0;
  const auto print = [&code](std::string subject, const Finding& finding) {
    if (finding.verdict == failure) code = exit_failure;
    subject.resize(std::string_view("certificates").size(), ' ');
    std::string text =
        concat(finding.verdict, "  ", subject, "  ", strip_and_collapse_whitespace(finding.detail));
    if (!finding.remedy.empty())
      text += concat("\n      ", std::string(subject.size(), ' '), "  ", finding.remedy);
    return io::write_all(STDOUT_FILENO, text + '\n');
  };
  CO_UNWRAP(io::write_all(
      STDOUT_FILENO, concat("Skiff ", version(), " in ", io::parent_folder(io::executable_folder()), '\n')));
  const Result<void> cached = browser::refresh_font_cache();
  const Result<Json> probed = co_await ask_browser(settings, std::string(font_probe));
  CO_UNWRAP(print("engine", check_engine(probed)));
  const Finding sandbox = co_await check_sandbox(settings);
  CO_UNWRAP(print("sandbox", sandbox));
  CO_UNWRAP(print("fonts", check_fonts(probed, cached)));
  CO_UNWRAP(print("certificates", check_trust_store(settings.network)));
  const Finding chromium = co_await check_chromium(settings);
  CO_UNWRAP(print("chromium", chromium));
  co_return code;
}

}  // namespace skiff::cli
