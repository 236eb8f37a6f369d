#pragma once

#include "host/driver/context.h"
#include "host/store/profile.h"
#include "host/tools/secrets.h"

namespace skiff::tools {

// What a session starts from and leaves behind.
struct StateFiles {
  static Result<StateFiles> open(const std::string& cookie_file, const std::string& cookie_jar,
                                 const std::string& profile_folder);

  store::State initial;
  std::string cookie_jar;
  std::optional<store::Profile> profile;
};

// The other sessions of a server.
class SessionDirectory {
 public:
  virtual ~SessionDirectory() = default;
  // Gives the id, which is `name` unless that is empty.
  virtual Result<std::string> create(const std::string& name) = 0;
  // [{id, url?}]
  virtual Json list() const = 0;
  virtual Result<void> close(const std::string& id) = 0;
};

// What the sessions of one process share. It must outlive them.
struct Environment {
  driver::Launcher& launcher;
  Secrets& secrets;
  driver::TabOptions tab_options;
  // Empty: a private temporary folder.
  std::string download_folder;
  SessionDirectory* directory = nullptr;
  // The only provider that `search` asks. Empty: each in turn.
  std::string search_provider;
};

// One user's browsing: tabs, cookies and the `lp` store.
class Session {
 public:
  // A session with `files` is the default one, and uses the browser's own context.
  Session(Environment& environment, std::string id, std::optional<StateFiles> files);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const std::string& id() const { return id_; }
  Environment& environment() const { return environment_; }
  const Secrets& secrets() const { return environment_.secrets; }
  // Tool calls take turns.
  io::Semaphore& turns() { return turns_; }

  // Opens it on first use, and again if the browser has died.
  Task<Result<driver::Context*>> context();
  // Null before that, and once the browser has died.
  driver::Context* live_context() const {
    return context_ && context_->is_alive() ? context_.get() : nullptr;
  }
  bool has_lost_browser() const { return context_ && !context_->is_alive(); }
  // The current tab, opened if there is none.
  Task<Result<driver::Tab*>> tab();
  // Null when there is none.
  driver::Tab* current_tab() const;
  // FrameNotLoaded unless the current tab has a page.
  Result<driver::Tab*> page() const;
  void switch_to(const driver::Tab& tab) { current_target_ = tab.target(); }
  // The one whose browser holds this session.
  driver::Launcher& launcher() const { return *launcher_; }
  // Under `--engine auto`, moves the session to Chromium if the current page needs that. Gives a sentence on
  // what it did or why it could not, or nothing. After a move, every Context and Tab is another object.
  Task<std::string> follow_needs();
  // Its last step, for a caller that has seen a need itself. Gives a sentence on each tab that stayed blank.
  Task<Result<std::string>> move_to_chromium();
  // After each call: lets go of the page's objects, and saves the profile.
  Task<> end_call();

  // Puts a file of Skiff's own making with the downloads, and gives its path.
  Result<std::string> save_as_download(const std::string& name, std::string_view bytes);
  // Why downloads cannot be saved, if they cannot.
  const std::optional<Error>& download_problem() const { return download_problem_; }

  // Writes the profile's cookies if they have changed, so that a killed process loses little.
  Task<> checkpoint();
  // Writes the cookie jar and the profile.
  Task<Result<void>> save_files();
  // Writes the files and leaves them behind, with all tabs, cookies and storage.
  Task<Result<void>> start_afresh();

  // A script gets bare results, without the warnings and changes that a model steers by.
  bool serves_script = false;
  // `globalThis.lp` between evaluations.
  Json store = Json::object();
  // The whole tree as of the last `tree` call, and which document that was.
  struct {
    std::string text;
    std::string document;
  } last_tree;

 private:
  std::string download_folder();
  Task<Result<void>> prepare_downloads(driver::Context& context);
  Task<Result<std::unique_ptr<driver::Context>>> open_context(driver::Launcher& launcher,
                                                              const store::State& state);

  Environment& environment_;
  driver::Launcher* launcher_;
  std::string id_;
  // The page whose unmet need was last reported.
  std::string reported_page_;
  std::optional<StateFiles> files_;
  std::unique_ptr<driver::Context> context_;
  std::string current_target_;
  io::Semaphore turns_{1};
  std::string download_staging_;
  std::string temporary_folder_;
  std::optional<Error> download_problem_;
};

}  // namespace skiff::tools
