#include "engine/devtools/dev_tools.h"

namespace skiff::devtools {

void DevTools::handle_message(Json message) {
  const std::string& session_id = message["sessionId"].string();
  Session& session = sessions_.try_emplace(session_id, session_id, page_, contexts_, console_).first->second;
  const Command command{message.take("params"), {message["id"].integer(), session.id}};
  const Outcome outcome = session.handle(message["method"].string(), command);
  if (!is_replying_later(outcome)) command.respond(outcome);
}

bool is_command(std::string_view json, std::string_view method) {
  return json.contains(method) && Json::parse(json).value_or(Json())["method"].string() == method;
}

}  // namespace skiff::devtools
