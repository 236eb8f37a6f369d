#pragma once

#include "host/tools/session.h"
#include "host/tools/tool.h"

namespace skiff::tools {

// One action on the current page: it remembers how the page looked, so as to report what the action did.
class Action {
 public:
  static Task<Result<Action>> begin(Session& session);
  // For a page that cannot be read now; it reports no changes.
  Action(Session& session, driver::Tab& tab) : session_(&session), tab_(&tab), document_(tab.documents()) {}

  driver::Tab& tab() const { return *tab_; }
  // Whether the document that the action began on is still current and can be asked about.
  bool is_on_same_page() const;

  // "<head>. Page url: ..." and the changes, once the page has settled.
  Task<Result<Reply>> finish(std::string head) const;
  // Its two steps, for an action that checks its effect in between.
  Task<Result<std::string>> settle() const;
  Task<Result<Reply>> with_changes(std::string text) const;

 private:
  Session* session_;
  driver::Tab* tab_;
  uint64_t document_;
  std::optional<std::string> tree_before_;
};

}  // namespace skiff::tools
