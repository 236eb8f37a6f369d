// `cdp_pipe ENGINE`: a browser whose CDP messages are the lines of standard input and output.
#include <unistd.h>

#include "base/strings.h"
#include "host/browser/browser.h"
#include "host/io/async.h"
#include "host/io/stream.h"
#include "host/net/network.h"

namespace skiff {
namespace {

Task<Result<void>> relay(browser::Options options) {
  net::Network network({.user_agent = browser::default_user_agent()});
  const auto browser = CO_TRY(browser::launch(options, network));
  const io::Promise<> ended;
  const auto connection = browser->connect(
      {[](std::string_view message) { std::ignore = io::write_all(STDOUT_FILENO, concat(message, "\n")); },
       [ended](const std::string&) { ended.resolve(); }});
  io::RecordSplitter lines('\n');
  const io::Stream input(io::Fd(STDIN_FILENO), [&](std::string_view bytes) {
    for (const std::string& line : lines.feed(bytes)) connection->send(line);
    if (bytes.empty()) ended.resolve();
  });
  co_await ended;
  co_return {};
}

}  // namespace
}  // namespace skiff

int main(int argc, char** argv) {
  using skiff::browser::Engine;
  const bool is_chromium = argc > 1 && std::string_view(argv[1]) == "chromium";
  return skiff::io::run_until_done(skiff::relay({.engine = is_chromium ? Engine::Chromium : Engine::Light}))
             ? 0
             : 1;
}
