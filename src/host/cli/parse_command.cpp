#include <CLI/CLI.hpp>

#include "base/strings.h"
#include "host/cli/flag.h"

// The only file that includes CLI11, which is slow to compile.
namespace skiff::cli {
namespace {

// Rewrites snake_case names, leaving values alone, and names the first flag that is unknown.
Result<void> normalize_names(const CommandSyntax& syntax, std::vector<std::string>& arguments) {
  for (size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
    std::string& argument = arguments[i];
    if (!argument.starts_with('-') || is_one_of(argument, {"-", "--help", "-h"})) continue;
    for (const Flag& flag : syntax.own_flags)
      if (flag.letter && argument == concat('-', flag.letter)) argument = concat("--", flag.name);
    const size_t end = std::min(argument.find('='), argument.size());
    std::ranges::replace(std::span(argument).first(end), '_', '-');
    const Flag* flag = argument.starts_with("--")
                           ? syntax.find_flag(std::string_view(argument).substr(2, end - 2))
                           : nullptr;
    if (!flag)
      return fail(concat("unknown flag ", argument.substr(0, end), "; see skiff help ", syntax.name));
    if (flag->value_name.empty() && end < argument.size())
      return fail(concat("--", flag->name, " takes no value"));
    if (!flag->value_name.empty() && end == argument.size() && ++i == arguments.size())
      return fail(concat("--", flag->name, " needs a value"));
  }
  return {};
}

void add_flag(CLI::App& app, const Flag& flag, const std::string& group, ParsedCommand& parsed) {
  const std::string name = concat("--", flag.name);
  const auto apply = [&flag, &parsed, name](const std::string& value) {
    parsed.given_flags.emplace(flag.name);
    if (const Result<void> applied = flag.apply(value); !applied)
      throw CLI::ValidationError(name, applied.error().message);
  };
  CLI::Option* option = flag.value_name.empty()
                            ? app.add_flag_callback(
                                  name, [apply] { apply({}); }, std::string(flag.help))
                            : app.add_option_function<std::string>(name, apply, std::string(flag.help))
                                  ->type_name(std::string(flag.value_name));
  option->trigger_on_parse()->group(group);
}

}  // namespace

Result<ParsedCommand> parse_command(const CommandSyntax& syntax, std::vector<std::string> arguments) {
  TRY(normalize_names(syntax, arguments));
  ParsedCommand parsed;
  CLI::App app(std::string(syntax.summary), concat("skiff ", syntax.name));
  app.get_formatter()->column_width(40);
  if (!syntax.operand_name.empty())
    app.add_option(std::string(syntax.operand_name), parsed.operands)->type_name("");
  for (const Flag& flag : syntax.own_flags) add_flag(app, flag, "OPTIONS", parsed);
  for (const Flag& flag : syntax.common_flags) add_flag(app, flag, "COMMON OPTIONS", parsed);
  try {
    std::ranges::reverse(arguments);
    app.parse(std::move(arguments));
  } catch (const CLI::CallForHelp&) {
    parsed.help = app.help();
  } catch (const CLI::ParseError& error) {
    return fail(error.what());
  }
  return parsed;
}

}  // namespace skiff::cli
