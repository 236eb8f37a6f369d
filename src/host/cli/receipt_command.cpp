#include <unistd.h>

#include "host/cli/commands.h"
#include "host/cli/syntax.h"
#include "host/io/files.h"
#include "host/tools/bridge/receipts.h"
#include "host/tools/bridge/workflow.h"

namespace skiff::cli {

CommandSyntax receipt_syntax(Settings& settings) {
  return {
      .name = "receipt",
      .summary = "`skiff receipt export ID` checks a recorded receipt and writes its workflow as a script.",
      .operand_name = "WORDS",
      .verbs = {"export"},
      .own_flags = {{"output", "FILE", "Write here, and not to standard output (also -o)",
                     set_text(settings.output_file), 'o'}}};
}

Task<Result<int>> run_receipt(Settings& settings) {
  if (settings.operands.size() != 2 || settings.operands[0] != "export")
    co_return fail("usage: skiff receipt export ID [-o FILE]");
  const auto receipts = CO_UNWRAP(tools::bridge::Receipts::from_environment());
  const Json record = CO_UNWRAP(receipts.load_record(settings.operands[1]));
  const std::string script = CO_UNWRAP(tools::bridge::to_script(record["workflow"]));
  CO_UNWRAP(settings.output_file.empty()
                ? io::write_all(STDOUT_FILENO, script)
                : io::write_file(settings.output_file, script, io::FileAccess::Shared));
  co_return 0;
}

}  // namespace skiff::cli
