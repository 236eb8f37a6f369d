#include "engine/process/measure.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include "engine/runtime/clock.h"
#include "engine/web/html/window.h"

namespace skiff::process {
namespace {

constexpr size_t rounds = 101;

template <class Step>
Result<double> median_ms(Step step) {
  std::vector<double> times;
  while (times.size() < rounds) times.push_back(TRY(step()));
  std::ranges::sort(times);
  return times[rounds / 2];
}

Result<double> time_new_tab(Zygote& zygote) {
  std::string greeting;
  channel::encode(greeting, channel::Type::Start, 0, R"({"targetId":"T","locale":"en-US","timezone":"UTC"})");
  channel::encode(
      greeting, channel::Type::Cdp, 0,
      R"({"id":1,"sessionId":"S","method":"Runtime.evaluate","params":{"expression":"document.body.tagName"}})");
  const double start_ms = runtime::real_time_ms();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return fail("cannot make a socket");
  const pid_t child = zygote.fork_tab(ends[1]);
  close(ends[1]);
  std::string reply(1024, '\0');
  const bool has_reply = child > 0 && write(ends[0], greeting.data(), greeting.size()) > 0 &&
                         read(ends[0], reply.data(), reply.size()) > 0;
  const double elapsed_ms = runtime::real_time_ms() - start_ms;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (!has_reply || !reply.contains("BODY")) return fail("a new tab did not run its script");
  return elapsed_ms;
}

Result<double> time_new_context() {
  const double start_ms = runtime::real_time_ms();
  const v8::HandleScope handles(js::isolate());
  std::ignore = web::Window::create(nullptr)->main_realm().context();
  return runtime::real_time_ms() - start_ms;
}

}  // namespace

Result<void> measure(const ZygoteOptions& options) {
  auto& zygote = *new Zygote(options);
  // Tabs first: contexts grow the heap with pages that a fork would not inherit.
  const double tab_ms = TRY(median_ms([&zygote] { return time_new_tab(zygote); }));
  const double context_ms = TRY(median_ms(time_new_context));
  std::puts(Json{{"newTabMs", tab_ms}, {"newContextMs", context_ms}}.dump().c_str());
  std::fflush(stdout);
  return {};
}

}  // namespace skiff::process
