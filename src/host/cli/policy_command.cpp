#include <unistd.h>

#include "base/json_indent.h"
#include "base/strings.h"
#include "host/cli/commands.h"
#include "host/cli/syntax.h"
#include "host/io/files.h"
#include "host/tools/governed/audit.h"

namespace skiff::cli {
namespace {

Result<std::string> run_subcommand(const std::vector<std::string>& words) {
  const std::string verb = words.empty() ? "" : words[0];
  if (!is_one_of(verb, {"validate", "explain", "simulate"}) || words.size() != (verb == "simulate" ? 3 : 2))
    return fail("usage: skiff policy validate FILE | explain FILE | simulate FILE AUDIT");
  const auto policy = tools::governed::Policy::parse(TRY(io::read_file(words[1])));
  if (!policy) return fail(concat(words[1], ": ", policy.error().message));
  if (verb == "validate") return concat(words[1], " is valid.");
  if (verb == "explain") return indent_json(policy->explain().dump());
  return indent_json(TRY(tools::governed::simulate(*policy, TRY(io::read_file(words[2])))).dump());
}

}  // namespace

CommandSyntax policy_syntax(Settings&) {
  return {.name = "policy",
          .summary =
              "For the governed tools: `validate FILE`, `explain FILE`, or `simulate FILE AUDIT` to list the "
              "logged calls that FILE would deny.",
          .operand_name = "WORDS",
          .verbs = {"validate", "explain", "simulate"}};
}

Task<Result<int>> run_policy(Settings& settings) {
  CO_UNWRAP(io::write_all(STDOUT_FILENO, CO_UNWRAP(run_subcommand(settings.operands)) + '\n'));
  co_return 0;
}

}  // namespace skiff::cli
