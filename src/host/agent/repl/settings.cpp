#include "host/agent/repl/settings.h"

#include "base/strings.h"

namespace skiff::agent {
namespace {

std::string current_value(const Agent& agent, std::string_view command) {
  const std::optional<Model>& model = agent.model();
  const std::string& search = agent.session.environment().search_provider;
  if (command == "verbosity") return agent.verbosity;
  if (command == "effort") return std::string(agent.current_effort());
  if (command == "stream") return agent.streams ? "on" : "off";
  if (command == "searchEngine") return search.empty() ? "auto" : search;
  if (command == "provider") return model ? std::string(model->provider->name) : "null";
  return model && !model->name.empty() ? model->name : "none";
}

// Gives what to remember.
Result<Json> set_model(Agent& agent, std::string_view command, const std::string& value) {
  const std::optional<Model>& now = agent.model();
  const Provider* provider = command == "provider" ? find_provider(value) : (now ? now->provider : nullptr);
  if (!provider && command == "model") return fail("there is no provider; choose one with /provider");
  if (!provider) {
    agent.set_model(std::nullopt);
    return Json{{"provider", nullptr}, {"model", nullptr}};
  }
  const bool stays = now && now->provider == provider;
  const std::string name = command == "model" ? value : (stays ? now->name : "");
  agent.set_model(TRY(Model::of(*provider, name, stays ? now->base_url : "")));
  // A default is not remembered, so that it can move on.
  return Json{{"provider", provider->name}, {"model", name.empty() ? Json() : Json(name)}};
}

Result<Json> set(Agent& agent, std::string_view command, const std::string& value) {
  if (command == "verbosity") return Json{{"verbosity", agent.verbosity = value}};
  if (command == "effort") return Json{{"effort", agent.effort = value}};
  if (command == "stream") return Json{{"stream", agent.streams = value == "on"}};
  if (command != "searchEngine") return set_model(agent, command, value);
  agent.session.environment().search_provider = value == "auto" ? "" : value;
  return Json{{"search_engine", value}};
}

}  // namespace

bool is_setting(std::string_view command) {
  return is_one_of(command, {"verbosity", "effort", "stream", "searchEngine", "provider", "model"});
}

Result<std::string> show_or_set(Agent& agent, Preferences& preferences, std::string_view command,
                                const std::string& value) {
  const Result<void> kept =
      value.empty() ? Result<void>() : preferences.remember(TRY(set(agent, command, value)));
  return concat(command, ": ", current_value(agent, command),
                kept ? "" : concat(" (for this session only: ", kept.error().message, ")"));
}

}  // namespace skiff::agent
