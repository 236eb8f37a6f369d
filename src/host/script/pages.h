#pragma once

#include "host/tools/session.h"
#include "host/tools/tool.h"

namespace skiff::script {

// The tabs behind one script's page handles. Replies are {text} or {error, cause?}, worded for scripts.
class Pages {
 public:
  using Handle = int64_t;

  explicit Pages(tools::Session& session);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  // The page that was used last stays, as the session's current one.
  ~Pages();

  // Several handles may navigate at once. The other calls come one at a time.
  Task<Json> navigate(Handle handle, const tools::Tool& tool, Json arguments);
  Task<Json> call(Handle handle, const tools::Tool& tool, Json arguments);
  void close(Handle handle);
  // Gives a handle a tab that is already open.
  void adopt(Handle handle, const driver::Tab& tab);

 private:
  driver::Tab* find_tab(int64_t number) const;
  driver::Tab* tab_of(Handle handle) const;
  Task<Result<driver::Tab*>> open(Handle handle);
  // Keeps the session from changing engines while it lives.
  std::shared_ptr<void> hold_engine();
  Task<Result<void>> load(Handle handle, const tools::Tool& tool, const Json& given);
  Task<> follow_needs(Handle handle);
  void follow_new_window(Handle handle, int64_t newest_before);

  tools::Session& session_;
  // The numbers of a handle's own tab, then of the windows that it opened. It acts on the last that is open.
  std::map<Handle, std::vector<int64_t>> tabs_;
  int holds_ = 0;
  io::Condition hold_ended_;
  Handle last_used_ = 0;
};

}  // namespace skiff::script
