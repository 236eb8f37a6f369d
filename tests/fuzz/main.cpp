// libFuzzer's entry points for the target that FUZZ_TARGET names.
#include <cstdio>
#include <fstream>

#include "base/strings.h"
#include "target.h"

namespace {

const skiff::fuzz::Target& target() {
  static const skiff::fuzz::Target chosen = skiff::fuzz::FUZZ_TARGET();
  return chosen;
}

}  // namespace

// Writes the seeds and the dictionary into the working folder, where scripts/fuzz.sh has libFuzzer look.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  int count = 0;
  for (const std::string& seed : target().seeds)
    std::ofstream(skiff::concat("corpus/seed-", ++count)) << seed;
  std::ofstream dictionary("dictionary");
  for (const std::string_view word : skiff::split_on_whitespace(target().words))
    dictionary << '"' << skiff::fuzz::escaped(word) << "\"\n";
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  const skiff::Result<void> checked = target().check({bytes, size});
  if (checked) return 0;
  std::fprintf(stderr, "broken property: %s\ninput: %s\n", checked.error().message.c_str(),
               skiff::fuzz::escaped({bytes, size}).c_str());
  std::abort();
}
