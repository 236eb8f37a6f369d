#include "host/tools/default/action.h"

#include "base/strings.h"
#include "host/tools/default/page_text.h"
#include "host/tools/loading.h"

namespace skiff::tools {
namespace {

constexpr size_t max_change_bytes = 1500;

}  // namespace

Task<Result<Action>> Action::begin(Session& session) {
  Action action(session, *CO_UNWRAP(session.page()));
  if (session.serves_script) co_return action;
  Result<std::string> tree = co_await read_whole_tree(session, action.tab());
  if (tree) action.tree_before_ = std::move(*tree);
  co_return action;
}

bool Action::is_on_same_page() const {
  return session_->current_tab() == tab_ && tab_->documents() == document_ && !tab_->dialog();
}

Task<Result<std::string>> Action::settle() const { return tools::settle(*session_, *tab_); }

Task<Result<Reply>> Action::with_changes(std::string text) const {
  if (!tree_before_ || !is_on_same_page()) co_return text;
  // A navigation that is still waiting for its response keeps Chromium from answering.
  constexpr io::Milliseconds read_time = 5000;
  const Result<std::string> tree =
      co_await io::within(read_time, {driver::timed_out}, read_whole_tree(*session_, *tab_));
  text += describe_alerts(*tab_);
  if (!tree || !is_on_same_page()) co_return text;
  co_return concat(text, "\n", describe_changes(*tree_before_, *tree, max_change_bytes));
}

Task<Result<Reply>> Action::finish(std::string head) const {
  const std::string outcome = CO_TRY(settle());
  co_return co_await with_changes(concat(head, ". ", outcome));
}

}  // namespace skiff::tools
