#include "host/cli/completion.h"

#include <unistd.h>

#include <ranges>

#include "base/strings.h"

namespace skiff::cli {
namespace {

// The scripts hold no names: they ask the program, so they stay right when it is upgraded.
constexpr std::string_view bash_script = R"script(_skiff() {
  local line
  COMPREPLY=()
  while IFS= read -r line; do
    if [[ $line == :files ]]; then compopt -o default; else COMPREPLY+=("${line%%$'\t'*}"); fi
  done < <("${1/#\~\//$HOME/}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -F _skiff skiff
)script";

constexpr std::string_view zsh_script = R"script(#compdef skiff
_skiff() {
  local -a lines
  lines=(${(f)"$(${~words[1]} __complete "${(@)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"})
  if [[ $lines[1] == :files ]]; then
    compset -P 1 '--*='
    _files
  else
    lines=("${(@)lines/$'\t'/:}")
    _describe skiff lines
  fi
}
if [[ $funcstack[1] == _skiff ]]; then _skiff "$@"; else compdef _skiff skiff; fi
)script";

constexpr std::string_view fish_script = R"script(function __skiff_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    set -e words[1]
    set -l lines ($program __complete $words "$current" 2>/dev/null)
    if test "$lines[1]" = :files
        set -l parts (string match -r -- '^(--[^=]*=|)(.*)' "$current")
        string join \n -- "$parts[2]"(__fish_complete_path "$parts[3]")
    else
        string join \n -- $lines
    end
end
complete -c skiff -f -a '(__skiff_complete)'
)script";

using Script = std::pair<std::string_view, std::string_view>;
constexpr auto scripts =
    std::to_array<Script>({{"bash", bash_script}, {"zsh", zsh_script}, {"fish", fish_script}});

constexpr std::string_view files = ":files\n";

// The lines of those candidates that start with what was typed.
struct Candidates {
  void add(std::string_view word, std::string_view description = "") {
    if (word.starts_with(typed)) lines += concat(word, description.empty() ? "" : "\t", description, '\n');
  }

  std::string_view typed;
  std::string lines;
};

const Flag* flag_with_value(const CommandSyntax& command, std::string_view word) {
  const Flag* flag =
      word.starts_with("--") ? command.find_flag(replace_all(word.substr(2), "_", "-")) : nullptr;
  for (const Flag& own : command.own_flags)
    if (own.letter && word == concat('-', own.letter)) flag = &own;
  return flag && !flag->value_name.empty() ? flag : nullptr;
}

// `lead` is the part of the typed word that precedes the value.
std::string complete_value(const Flag& flag, std::string_view typed, std::string_view lead = "") {
  if (is_one_of(flag.value_name, {"PATH", "FILE", "DIR", "PEM"})) return std::string(files);
  if (const size_t comma = typed.rfind(','); comma != std::string_view::npos)
    lead = typed.substr(0, comma + 1);
  Candidates found{typed};
  for (const std::string& choice : flag.choices()) found.add(concat(lead, choice));
  return found.lines;
}

std::string complete_flag(const CommandSyntax& command, std::string_view typed) {
  if (const size_t equals = typed.find('='); equals != std::string_view::npos) {
    const Flag* flag = flag_with_value(command, typed.substr(0, equals));
    return flag ? complete_value(*flag, typed, typed.substr(0, equals + 1)) : "";
  }
  Candidates found{typed};
  for (const Flags* flags : {&command.own_flags, &command.common_flags})
    for (const Flag& flag : *flags) found.add(concat("--", flag.name), flag.help);
  found.add("--help", "List these flags");
  return found.lines;
}

std::string complete_argument(const CommandSyntax& command, std::span<const std::string> before,
                              std::string_view typed) {
  size_t operands = 0;
  const Flag* awaiting_value = nullptr;
  for (const std::string& word : before) {
    // Bash makes a word of the equals sign in --flag=value.
    if (word == "=" && awaiting_value) continue;
    if (std::exchange(awaiting_value, nullptr)) continue;
    awaiting_value = flag_with_value(command, word);
    if (!word.starts_with('-')) ++operands;
  }
  if (awaiting_value) return complete_value(*awaiting_value, typed == "=" ? "" : typed);
  if (typed.starts_with('-') || command.operand_name.empty()) return complete_flag(command, typed);
  if (operands > 0 || command.verbs.empty()) return std::string(files);
  Candidates found{typed};
  for (const std::string_view verb : command.verbs) found.add(verb);
  return found.lines;
}

}  // namespace

std::string complete(const std::vector<CommandSyntax>& commands, std::span<const std::string> words) {
  if (words.empty()) return "";
  const bool asks_for_help = words.size() == 2 && words.front() == "help";
  if (words.size() > 1 && !asks_for_help) {
    const auto command = std::ranges::find(commands, words.front(), &CommandSyntax::name);
    if (command == commands.end()) return "";
    return complete_argument(*command, words.subspan(1, words.size() - 2), words.back());
  }
  Candidates found{words.back()};
  for (const CommandSyntax& command : commands)
    found.add(command.name, command.summary.substr(0, command.summary.find(". ")));
  if (asks_for_help) {
    found.add("tools", "List the MCP tools.");
  } else {
    found.add("help", "Explain a command.");
    found.add("version", "Print the version.");
  }
  return found.lines;
}

CommandSyntax completion_syntax(Settings&) {
  return {.name = "completion",
          .summary = "Print the completion script for bash, zsh or fish.",
          .operand_name = "SHELL",
          .verbs = std::ranges::to<std::vector>(std::views::keys(scripts))};
}

Task<Result<int>> run_completion(Settings& settings) {
  const std::string shell = settings.operands.size() == 1 ? settings.operands.front() : "";
  const auto* script = std::ranges::find(scripts, shell, &Script::first);
  if (script == scripts.end()) co_return fail("usage: skiff completion bash | zsh | fish");
  CO_UNWRAP(io::write_all(STDOUT_FILENO, script->second));
  co_return 0;
}

}  // namespace skiff::cli
