#include "host/agent/repl/catalogue.h"

#include <glob.h>

#include <numeric>

#include "base/strings.h"
#include "host/agent/agent.h"
#include "host/agent/preferences.h"
#include "host/agent/repl/arguments.h"
#include "host/tools/schema.h"

namespace skiff::agent {
namespace {

using Words = std::vector<std::string>;

const std::vector<OwnCommand>& own_commands() {
  static const std::vector<OwnCommand> all = [] {
    std::vector<std::string_view> providers = provider_names();
    providers.emplace_back("null");
    return std::vector<OwnCommand>{
        {"help", "[name]", "List the commands, or explain one"},
        {"save", "[file] [prompt]", "Write the session as a script; a model tidies it, following the prompt"},
        {"load", "<path>", "Run a script in this session"},
        {"login", "", "Have the model log in with the LP_* variables"},
        {"logout", "", "Have the model log out"},
        {"acceptCookies", "", "Have the model accept the cookie banner"},
        {"provider", "[name]", "Show or choose the provider; null turns the model off", providers},
        {"model", "[name]", "Show or choose the model"},
        {"effort", "[level]", "Show or set how hard the model thinks", {efforts.begin(), efforts.end()}},
        {"verbosity",
         "[level]",
         "Show or set how much of its work is shown",
         {verbosities.begin(), verbosities.end()}},
        {"stream", "[on|off]", "Show or set whether answers are printed as they come", {"on", "off"}},
        {"searchEngine",
         "[name]",
         "Show or choose the search provider",
         {search_engines.begin(), search_engines.end()}},
        {"usage", "", "Show the tokens used"},
        {"clear", "", "Forget the history, usage, recording, save path and node ids"},
        {"reset", "", "Clear, and start a browser session with no pages or cookies"},
        {"quit", "", "Leave"},
    };
  }();
  return all;
}

Words command_names() {
  Words names;
  for (const tools::Tool* tool : offered_tools()) names.emplace_back(tool->name);
  for (const OwnCommand& command : own_commands()) names.emplace_back(command.name);
  return names;
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char from : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const bool differs = to_ascii_lower(from) != to_ascii_lower(b[i - 1]);
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + differs}));
    }
  }
  return row.back();
}

std::string row(std::string left, std::string_view right) {
  constexpr size_t column = 26;
  left.resize(std::max(left.size() + 2, column), ' ');
  return concat("  ", left, right, "\n");
}

std::string overview() {
  std::string text = "Tools\n";
  for (const tools::Tool* tool : offered_tools()) text += row(concat("/", tool->name), tool->title);
  text += "\nSession\n";
  for (const OwnCommand& command : own_commands())
    text += row(concat("/", command.name, " ", command.usage), command.description);
  return text +
         "\nArguments are key=value, or one JSON object. Quote with ' or \", or with three of either to span "
         "lines.\n"
         "Other text goes to the model. # starts a comment. ! enters JS mode, and Esc leaves it.\n";
}

std::string tool_help(const tools::Tool& tool) {
  const tools::Parameter* positional = positional_of(tool);
  std::string text = concat("/", tool.name, positional ? concat(" <", positional->name, ">") : "",
                            tool.parameters.size() > (positional ? 1 : 0) ? " [key=value ...]" : "", "\n",
                            tool.description, "\n");
  for (const tools::Parameter& each : tool.parameters)
    text +=
        row(concat(each.name, "=", tools::type_name(each.type)),
            concat(each.description,
                   each.choices.empty() ? "" : concat(" One of: ", join(each.choices, ", "), "."),
                   each.is_required ? " Required." : "",
                   each.default_value.is_null() ? "" : concat(" Default: ", each.default_value.dump(), ".")));
  return text;
}

Words files_starting(const std::string& stem) {
  glob_t found{};
  Words paths;
  if (glob((stem + '*').c_str(), GLOB_MARK, nullptr, &found) == 0)
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

Words argument_words(const tools::Tool& tool, std::string_view line, bool is_first) {
  Words words;
  const bool has_key = line.substr(line.rfind(' ')).contains('=');
  for (const tools::Parameter& parameter : tool.parameters) {
    const std::string key = concat(parameter.name, "=");
    if (!has_key && !line.contains(' ' + key)) words.push_back(key);
    std::vector<std::string_view> values = parameter.choices;
    if (parameter.type == tools::Parameter::Type::Boolean) values = {"true", "false"};
    for (const std::string_view value : values)
      if (has_key || (is_first && &parameter == positional_of(tool)))
        words.push_back(concat(has_key ? key : "", value));
  }
  return words;
}

}  // namespace

const OwnCommand* find_own_command(std::string_view name) {
  for (const OwnCommand& command : own_commands())
    if (equals_ignoring_case(command.name, name)) return &command;
  return nullptr;
}

std::unexpected<Error> unknown_command(std::string_view name) {
  const auto distance = [name](const std::string& each) { return edit_distance(name, each); };
  const std::string nearest = std::ranges::min(command_names(), {}, distance);
  return fail(concat("Unknown command /", name, ". ",
                     distance(nearest) <= 2 ? concat("Did you mean /", nearest, "?") : "Try /help."));
}

Result<std::string> help_text(std::string_view name) {
  if (name.starts_with('/')) name.remove_prefix(1);
  if (name.empty()) return overview();
  if (const tools::Tool* tool = find_tool(name)) return tool_help(*tool);
  const OwnCommand* command = find_own_command(name);
  if (!command) return unknown_command(name);
  return concat("/", command->name, " ", command->usage, "\n", command->description, ".",
                command->choices.empty() ? "" : concat(" One of: ", join(command->choices, ", "), "."), "\n");
}

Completions complete_line(std::string_view line, const tools::Secrets& secrets) {
  const size_t last_space = line.rfind(' ');
  Completions found{.stem = std::string(line.substr(last_space + 1))};
  const std::string_view name = line.starts_with('/') ? line.substr(1, line.find(' ') - 1) : "";
  const OwnCommand* command = find_own_command(name);
  if (const size_t dollar = found.stem.rfind('$'); dollar != std::string::npos) {
    found.stem.erase(0, dollar);
    for (const auto& [variable, value] : secrets.variables()) found.words.push_back('$' + variable);
  } else if (line.starts_with('/') && last_space == std::string_view::npos) {
    found = {std::string(name), command_names()};
  } else if (const tools::Tool* tool = find_tool(name)) {
    found.words = argument_words(*tool, line, last_space == line.find(' '));
  } else if (command && command->name == "help") {
    found.words = command_names();
  } else if (command && is_one_of(command->name, {"load", "save"})) {
    found.words = files_starting(found.stem);
  } else if (command) {
    found.words.assign(command->choices.begin(), command->choices.end());
  }
  std::erase_if(found.words,
                [&](const std::string& word) { return !starts_with_ignoring_case(word, found.stem); });
  return found;
}

}  // namespace skiff::agent
