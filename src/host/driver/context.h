#pragma once

#include "host/driver/downloads.h"
#include "host/driver/launcher.h"
#include "host/driver/tab.h"
#include "host/store/state.h"

namespace skiff::driver {

// Tabs that share cookies and storage. Destroying it closes them.
class Context {
 public:
  enum class Kind : uint8_t { BrowserDefault, Isolated };

  static Task<Result<std::unique_ptr<Context>>> open(Launcher& launcher, Kind kind, TabOptions tab_options);
  Context(std::shared_ptr<BrowserLink> link, const browser::Options& options, std::string id,
          TabOptions tab_options);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  bool is_alive() const { return !link_->client.is_closed(); }

  // By number, which counts up from 1.
  const std::map<int64_t, std::unique_ptr<Tab>>& tabs() const { return tabs_; }
  // 0 for a tab that is not here.
  int64_t number_of(const Tab& tab) const;
  // Null when no open tab has that number.
  Tab* tab_numbered(int64_t number) const;
  int64_t last_tab_number() const { return last_tab_; }
  void number_tabs_after(int64_t number) { last_tab_ = std::max(last_tab_, number); }
  Task<Result<Tab*>> open_tab();
  void close_tab(Tab& tab);
  // Adds the windows that pages have opened since the last call, and gives the newest.
  Task<Tab*> adopt_popups();
  // Destroys the tabs that closed themselves.
  void drop_closed_tabs();

  Task<Result<std::vector<net::Cookie>>> cookies();
  Task<Result<store::State>> save_state();
  // Adds the cookies, and replaces the local storage of the origins in it. Gives how many cookies the browser
  // refused.
  Task<Result<size_t>> load_state(const store::State& state);

  Task<Result<void>> save_downloads_in(std::string folder);
  Downloads& downloads() { return downloads_; }

 private:
  Json scoped(Json params) const;
  Task<Result<Tab*>> attach(std::string target);
  void keep_spare_window();
  Tab* find_tab(const std::string& target) const;
  void on_event(std::string_view method, const Json& params);

  std::shared_ptr<BrowserLink> link_;
  const browser::Options& options_;
  // Empty for the browser's default context.
  std::string id_;
  TabOptions tab_options_;
  cdp::Session browser_;
  std::set<std::string> origins_;
  std::map<int64_t, std::unique_ptr<Tab>> tabs_;
  int64_t last_tab_ = 0;
  bool has_spare_window_ = false;
  std::vector<std::string> popups_;
  Downloads downloads_;
};

}  // namespace skiff::driver
