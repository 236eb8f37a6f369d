#include "host/browser/light/font_cache.h"

#include <sys/stat.h>

#include <ctime>

#include "base/strings.h"
#include "host/io/files.h"
#include "host/io/log.h"
#include "host/io/process.h"

namespace skiff::browser {
namespace {

constexpr io::Milliseconds scan_time = 30000;
constexpr time_t lifetime_seconds = time_t{24} * 60 * 60;

bool is_package() { return io::exists(io::executable_folder() + "/../fonts"); }

std::string cache_folder() {
  const std::string home = io::environment_variable("HOME").value_or("/nonexistent");
  return io::environment_variable("XDG_CACHE_HOME").value_or(home + "/.cache") + "/skiff/fonts";
}

std::string cache_variable() { return "SKIFF_FONT_CACHE=" + cache_folder(); }

// One for each installation, since each brings fonts of its own.
std::string stamp_path() {
  return concat(cache_folder(), "/refreshed-", std::hash<std::string>()(io::executable_folder()));
}

bool is_fresh() {
  struct stat stamp{};
  return stat(stamp_path().c_str(), &stamp) == 0 && std::time(nullptr) - stamp.st_mtime < lifetime_seconds;
}

}  // namespace

Result<void> refresh_font_cache() {
  if (!is_package()) return {};
  // Stamped first, so that a scan which fails does not hold up every start.
  TRY(io::write_file(stamp_path(), "", io::FileAccess::Shared));
  const auto scan = TRY(io::ChildProcess::spawn({.program = io::executable_folder() + "/skiff-engine",
                                                 .arguments = {"--cache-fonts"},
                                                 .environment = {cache_variable()}}));
  if (const int status = scan->finish(scan_time); status != 0)
    return fail("the scan of the fonts ended with " + io::describe_wait_status(status));
  return {};
}

std::vector<std::string> font_cache_environment() {
  if (!is_package()) return {};
  if (const Result<void> refreshed = is_fresh() ? Result<void>() : refresh_font_cache(); !refreshed)
    log::info("engine", "the fonts are not cached: " + refreshed.error().message);
  return {cache_variable()};
}

}  // namespace skiff::browser
