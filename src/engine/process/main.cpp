// skiff-engine: the zygote, which forks one sandboxed process per tab. Only the host starts it.
#include <unistd.h>

#include <cstdio>

#include "base/startup_pages.h"
#include "base/strings.h"
#include "engine/js/snapshot.h"
#include "engine/js/vm.h"
#include "engine/process/measure.h"
#include "engine/process/snapshot_file.h"
#include "engine/process/zygote.h"
#include "engine/web/bindings/web_embedder.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/text/font_catalog.h"

namespace skiff::process {
namespace {

struct Arguments {
  ZygoteOptions zygote;
  std::string v8_flags;
  std::string snapshot_to_make;
  bool measures = false;
  bool caches_fonts = false;
};

Result<Arguments> parse_arguments(std::span<char*> words) {
  Arguments parsed;
  for (size_t i = 1; i < words.size(); ++i) {
    const std::string_view flag = words[i];
    const auto value = [&] -> Result<std::string> {
      if (++i == words.size()) return fail(concat(flag, " needs a value"));
      return words[i];
    };
    if (flag == "--max-heap-mb")
      parsed.zygote.max_heap_mb = std::max<int64_t>(parse_integer(TRY(value())).value_or(0), 1);
    else if (flag == "--v8-flags")
      parsed.v8_flags = TRY(value());
    else if (flag == "--gc-stress")
      js::set_gc_stress(static_cast<uint32_t>(parse_integer(TRY(value())).value_or(0)));
    else if (flag == "--require-sandbox")
      parsed.zygote.requires_sandbox = true;
    else if (flag == "--keep-startup-pages")
      releases_startup_pages = false;
    else if (flag == "--make-snapshot")
      parsed.snapshot_to_make = TRY(value());
    else if (flag == "--cache-fonts")
      parsed.caches_fonts = true;
    else if (flag == "--measure")
      parsed.measures = true;
    else
      return fail(concat("unknown flag ", flag, "; this program is started by `skiff`"));
  }
  return parsed;
}

Result<void> run(std::span<char*> words) {
  const Arguments arguments = TRY(parse_arguments(words));
  if (arguments.caches_fonts) {
    // Any look-up reads the catalogue, and outside the sandbox fontconfig can then write its cache.
    web::layout::find_face("", {});
    return {};
  }
  release_startup_pages();
  runtime::EventLoop loop;
  js::initialize_v8(web::web_embedder(), arguments.v8_flags);
  if (!arguments.snapshot_to_make.empty())
    return write_snapshot_file(arguments.snapshot_to_make, js::make_snapshot(web::Window::interface_spec));
  // Never destroyed: the process ends by _exit.
  new js::Vm({.snapshot = TRY(map_snapshot_file()), .max_heap_mb = arguments.zygote.max_heap_mb});
  const Result<void> outcome = arguments.measures ? measure(arguments.zygote) : run_zygote(arguments.zygote);
  if (outcome) _exit(0);
  return outcome;
}

}  // namespace
}  // namespace skiff::process

int main(int count, char** words) {
  const skiff::Result<void> outcome = skiff::process::run({words, static_cast<size_t>(count)});
  if (!outcome) std::fprintf(stderr, "skiff-engine: %s\n", outcome.error().message.c_str());
  _exit(outcome ? 0 : 1);
}
