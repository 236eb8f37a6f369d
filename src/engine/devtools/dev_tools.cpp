#include "engine/devtools/dev_tools.h"

#include "base/strings.h"
#include "engine/page/page.h"
#include "engine/runtime/event_loop.h"

namespace skiff::devtools {
namespace {

bool reads_document(std::string_view method) {
  return method.starts_with("DOM.") || is_one_of(method, {"Runtime.evaluate", "Runtime.callFunctionOn"});
}

}  // namespace

DevTools::DevTools(page::Page& page) : page_(page), contexts_(page), console_(page, contexts_) {
  page_.add_observer(*this);
}

DevTools::~DevTools() { page_.remove_observer(*this); }

void DevTools::detach(const std::string& session_id) {
  std::erase_if(held_, [&](const Json& message) { return message["sessionId"].string() == session_id; });
  sessions_.erase(session_id);
}

void DevTools::did_commit(page::Frame& frame) { did_stop_loading(frame); }

void DevTools::did_stop_loading(page::Frame& frame) {
  if (awaits_document_ && !frame.parent_frame())
    runtime::EventLoop::current().post([this] { release_held(); });
}

void DevTools::release_held() {
  awaits_document_ = false;
  for (Json& message : std::exchange(held_, {})) handle_message(std::move(message));
}

void DevTools::handle_message(Json message) {
  const std::string method = message["method"].string();
  // The host gives it to the tab's next process.
  if (page_.has_left())
    return Responder{message["id"].integer(), message["sessionId"].string()}(fail("moved"));
  if (awaits_document_ && !page_.main_frame().is_navigating()) release_held();
  if (awaits_document_ && reads_document(method)) return held_.push_back(std::move(message));

  const std::string& session_id = message["sessionId"].string();
  Session& session = sessions_.try_emplace(session_id, session_id, page_, contexts_, console_).first->second;
  const Command command{message.take("params"), {message["id"].integer(), session.id}};
  const Outcome outcome = session.handle(method, command);
  if (is_one_of(method, {"Page.reload", "Page.navigateToHistoryEntry"}))
    awaits_document_ = awaits_document_ || page_.main_frame().is_navigating();
  if (!is_replying_later(outcome)) command.respond(outcome);
}

bool is_command(std::string_view json, std::string_view method) {
  return json.contains(method) && Json::parse(json).value_or(Json())["method"].string() == method;
}

}  // namespace skiff::devtools
