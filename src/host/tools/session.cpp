#include "host/tools/session.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/driver/needs.h"
#include "host/io/files.h"
#include "host/io/log.h"

namespace skiff::tools {

Result<StateFiles> StateFiles::open(const std::string& cookie_file, const std::string& cookie_jar,
                                    const std::string& profile_folder) {
  StateFiles files{.cookie_jar = cookie_jar};
  if (!profile_folder.empty()) {
    files.profile = TRY(store::Profile::open(profile_folder));
    files.initial = TRY(files.profile->load());
  }
  if (cookie_file.empty()) return files;
  if (!io::exists(cookie_file)) {
    log::warn("cookies", concat("the cookie file ", cookie_file, " does not exist"));
    return files;
  }
  store::State given = TRY(store::read_state_file(cookie_file));
  files.initial.cookies.insert(files.initial.cookies.end(), given.cookies.begin(), given.cookies.end());
  for (auto& [origin, area] : given.local_storage) files.initial.local_storage[origin] = std::move(area);
  return files;
}

Session::Session(Environment& environment, std::string id, std::optional<StateFiles> files)
    : environment_(environment),
      launcher_(&environment.launcher),
      id_(std::move(id)),
      files_(std::move(files)) {}

Session::~Session() {
  context_.reset();
  if (!download_staging_.empty()) io::remove_tree(download_staging_);
  // Finished downloads are the user's, and keep the folder in being.
  if (!temporary_folder_.empty()) rmdir(temporary_folder_.c_str());
}

std::string Session::download_folder() {
  if (!environment_.download_folder.empty()) return io::real_path(environment_.download_folder);
  if (temporary_folder_.empty()) temporary_folder_ = io::absolute_path(io::temporary_path("skiff-downloads"));
  return temporary_folder_;
}

Result<std::string> Session::save_as_download(const std::string& name, std::string_view bytes) {
  const std::string folder = download_folder();
  TRY(io::make_private_folders(folder));
  const std::string path = concat(folder, "/", name);
  TRY(io::write_file(path, bytes, io::FileAccess::OwnerOnly));
  return path;
}

// The browser makes the folders when it has something to put in them.
Task<Result<void>> Session::prepare_downloads(driver::Context& context) {
  if (download_staging_.empty())
    download_staging_ = concat(download_folder(), "/.partial-", io::random_hex(8));
  co_return co_await context.save_downloads_in(download_staging_);
}

Task<Result<std::unique_ptr<driver::Context>>> Session::open_context(driver::Launcher& launcher,
                                                                     const store::State& state) {
  using Kind = driver::Context::Kind;
  std::unique_ptr<driver::Context> context = CO_TRY(driver::Context::open(
      launcher, files_ ? Kind::BrowserDefault : Kind::Isolated, environment_.tab_options));
  CO_TRY(context->load_state(state));
  // A browser that we only attached to keeps its owner's download settings, unless told otherwise.
  if (!launcher.options().cdp_endpoint.empty() && environment_.download_folder.empty()) {
    download_problem_ = {
        {}, "downloads go where the attached browser puts them; pass --download-dir to list them"};
  } else if (environment_.tab_options.is_attended || launcher.options().engine == browser::Engine::Chromium) {
    const Result<void> prepared = co_await prepare_downloads(*context);
    if (!prepared) download_problem_ = prepared.error();
  }
  co_return std::move(context);
}

Task<Result<driver::Context*>> Session::context() {
  if (context_ && context_->is_alive()) co_return context_.get();
  const store::State nothing;
  std::unique_ptr<driver::Context> context =
      CO_TRY(open_context(*launcher_, files_ ? files_->initial : nothing));
  if (context_) context->number_tabs_after(context_->last_tab_number());
  context_ = std::move(context);
  co_return context_.get();
}

// Until its last step the session is still whole on the light engine, so a failure loses nothing.
Task<Result<std::string>> Session::move_to_chromium() {
  const int64_t current = current_tab() ? context_->number_of(*current_tab()) : 0;
  co_await context_->adopt_popups();
  const store::State state = CO_TRY(context_->save_state());
  std::unique_ptr<driver::Context> moved = CO_TRY(open_context(launcher_->chromium(), state));
  const std::map<int64_t, Error> failures = CO_TRY(driver::reopen_tabs(*context_, *moved));
  if (failures.contains(current)) co_return std::unexpected(failures.at(current));
  std::string notes;
  for (const auto& [number, error] : failures)
    notes += concat(" Tab ", number, " is blank: ", error.message, ".");
  moved->downloads().inherit(context_->downloads());
  context_ = std::move(moved);
  launcher_ = &launcher_->chromium();
  if (const driver::Tab* tab = context_->tab_numbered(current)) switch_to(*tab);
  co_return notes;
}

Task<std::string> Session::follow_needs() {
  driver::Tab* tab = current_tab();
  if (!launcher_->options().moves_to_chromium || !tab) co_return "";
  const std::string page = concat(tab->target(), "/", tab->documents(), "/", tab->url());
  if (page == reported_page_) co_return "";
  const std::optional<std::string> need = co_await driver::find_unmet_need(*tab);
  if (!need) co_return "";
  reported_page_ = page;
  const std::string lack = driver::describe_need(*need);
  if (tab->shows_answer_to_post())
    co_return lack + ". The session stays there, because the page answers a POST, which is never repeated.";
  if (tab->has_had_input())
    co_return lack + ". The session stays there so as not to lose your input; load the URL again to move.";
  const Result<std::string> moved = co_await move_to_chromium();
  if (!moved) co_return concat(lack, ". The session stays there: ", moved.error().message, ".");
  co_return concat(lack,
                   ", so the session moved to Chromium with its cookies and storage, and loaded the page ",
                   "again. Element ids from before are void.", *moved);
}

driver::Tab* Session::current_tab() const {
  if (!context_) return nullptr;
  // When the current tab has closed, the newest one takes its place.
  driver::Tab* newest = nullptr;
  for (const auto& [number, tab] : context_->tabs()) {
    if (tab->is_closed()) continue;
    if (tab->target() == current_target_) return tab.get();
    newest = tab.get();
  }
  return newest;
}

Task<Result<driver::Tab*>> Session::tab() {
  driver::Context* opened = CO_TRY(context());
  opened->drop_closed_tabs();
  driver::Tab* tab = current_tab();
  if (!tab) tab = CO_TRY(opened->open_tab());
  switch_to(*tab);
  co_return tab;
}

Result<driver::Tab*> Session::page() const {
  driver::Tab* tab = current_tab();
  if (!tab || !tab->has_page()) return fail(driver::frame_not_loaded, "no page is loaded; call goto first");
  return tab;
}

Task<> Session::end_call() {
  if (const driver::Context* context = live_context())
    for (const auto& [number, tab] : context->tabs()) tab->release_objects();
  co_await checkpoint();
}

Task<> Session::checkpoint() {
  if (!files_ || !files_->profile || !context_) co_return;
  // Chromium shows local storage only in a tab of each origin, which is too slow to do after every call.
  if (launcher_->options().engine == browser::Engine::Chromium) {
    auto cookies = co_await context_->cookies();
    if (!cookies) co_return;
    files_->initial.cookies = std::move(*cookies);
  } else {
    auto state = co_await context_->save_state();
    if (!state) co_return;
    files_->initial = std::move(*state);
  }
  if (const auto saved = files_->profile->save(files_->initial); !saved)
    log::warn("profile", saved.error().message);
}

Task<Result<void>> Session::save_files() {
  if (!files_ || (!files_->profile && files_->cookie_jar.empty())) co_return {};
  store::State& state = files_->initial;
  if (context_ && files_->profile)
    state = CO_TRY(context_->save_state());
  else if (context_)
    state.cookies = CO_TRY(context_->cookies());
  if (files_->profile) CO_UNWRAP(files_->profile->save(state));
  if (files_->cookie_jar.empty()) co_return {};
  co_return io::write_file(files_->cookie_jar, store::cookies_to_json(state.cookies).dump() + '\n',
                           io::FileAccess::OwnerOnly);
}

Task<Result<void>> Session::start_afresh() {
  CO_TRY(save_files());
  context_.reset();
  files_.reset();
  store = Json::object();
  last_tree = {};
  co_return {};
}

}  // namespace skiff::tools
