#include "host/tools/bridge/browser_session.h"

#include <sys/stat.h>

#include "base/strings.h"
#include "host/driver/element.h"
#include "host/io/files.h"
#include "host/io/process.h"
#include "host/store/digest.h"

namespace skiff::tools::bridge {
namespace {

constexpr io::Milliseconds start_time = 8000;
constexpr io::Milliseconds read_time = 2000;
constexpr size_t digest_digits = 64;

Result<std::string> digest_of(const std::string& path) {
  if (!io::is_regular_file(path))
    return fail(file_not_found_error, "The browser's executable does not exist");
  return store::sha256(TRY(io::read_file(path)));
}

// Chooses the file to run, by its real path, and gives its digest.
Result<std::string> choose_chromium(browser::Options& options) {
  const std::optional<std::string> external = io::environment_variable("LIGHTPANDA_BINARY");
  if (!external) {
    const Result<std::string> found = browser::find_chromium(options);
    if (!found) return fail(file_not_found_error, found.error().message);
    options.chromium_path = *found;
    return digest_of(*found);
  }
  const std::string expected = to_ascii_lower(io::environment_variable("LIGHTPANDA_SHA256").value_or(""));
  if (expected.size() != digest_digits || !std::ranges::all_of(expected, is_ascii_hex_digit))
    return fail("LIGHTPANDA_BINARY needs LIGHTPANDA_SHA256, its digest in 64 hexadecimal digits");
  options.chromium_path = io::real_path(*external);
  const std::string actual = TRY(digest_of(options.chromium_path));
  if (actual != expected)
    return fail(concat("Executable digest mismatch: expected ", expected, ", got ", actual));
  return actual;
}

}  // namespace

BrowserSession::~BrowserSession() {
  context_.reset();
  cdp_server_.reset();
  launcher_.reset();
  if (!folder_.empty()) io::remove_tree(folder_);
}

Task<Result<void>> BrowserSession::start(const Launch& launch) {
  browser::Options options = launch.browser;
  const bool is_light = engine_ == "light";
  options.engine = is_light ? browser::Engine::Light : browser::Engine::Chromium;
  static const Result<std::string> own_digest = digest_of("/proc/self/exe");
  executable_digest_ = CO_UNWRAP(is_light ? own_digest : choose_chromium(options));
  launcher_ = std::make_unique<driver::Launcher>(std::move(options), launch.network);

  const Result<void> connected = co_await io::within(
      start_time, {timeout_error, "The browser did not start within 8 s"}, connect(launch));
  const bool may_be_chromium = version_["product"].string().contains("Chrom");
  if (!is_light && !may_be_chromium && io::environment_variable("LIGHTPANDA_BINARY"))
    co_return fail(concat("LIGHTPANDA_BINARY is no Chromium",
                          connected ? "" : concat(" (", connected.error().message, ')'),
                          ". The light engine is built in: unset LIGHTPANDA_BINARY and LIGHTPANDA_SHA256"));
  CO_UNWRAP(connected);
  co_return is_light ? open_socket(launch.offer_cdp) : Result<void>();
}

Task<Result<void>> BrowserSession::connect(const Launch& launch) {
  const std::shared_ptr<driver::BrowserLink> link = CO_TRY(launcher_->link());
  const cdp::Session browser(link->client, "");
  version_ = CO_TRY(browser.call("Browser.getVersion"));
  CO_TRY(browser.call("Browser.setDownloadBehavior", {{"behavior", "deny"}}));
  context_ =
      CO_TRY(driver::Context::open(*launcher_, driver::Context::Kind::BrowserDefault, launch.tab_options));
  tab_ = CO_TRY(context_->open_tab());
  tab_->listen([this](std::string_view, const Json&) { ++event_count_; });
  co_return {};
}

Result<void> BrowserSession::open_socket(const OfferCdp& offer_cdp) {
  folder_ = TRY(io::make_temporary_folder("skiff-bridge"));
  const std::string path = folder_ + "/cdp.sock";
  cdp_server_ = TRY(offer_cdp(*launcher_, path));
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0 || (facts.st_mode & 0777U) != 0600)
    return fail("The session's socket does not have mode 0600");
  socket_ = path;
  return {};
}

Task<Json> BrowserSession::page() const {
  if (!context_->is_alive() || tab_->is_closed()) co_return Json();
  Result<Json> facts = co_await io::within(read_time, {timeout_error}, driver::ask_page(*tab_, "pageFacts"));
  if (!facts && facts.error().kind == driver::crashed) co_return Json();
  // The page is busy, or waits for its next document.
  if (!facts) facts = Json{{"href", tab_->url()}, {"title", ""}, {"ready", "loading"}};
  if ((*facts)["href"].string().starts_with("chrome-error:")) facts->set("href", tab_->url());
  co_return *facts;
}

Task<Json> BrowserSession::state() const {
  const Json shown = co_await page();
  co_return Json{{"status", shown.is_null() ? "EXITED" : "RUNNING"}, {"page", shown},
                 {"socket_permissions", socket_permissions()},       {"binary_sha256", executable_digest_},
                 {"protocol", version_["protocolVersion"]},          {"engine", engine_}};
}

}  // namespace skiff::tools::bridge
