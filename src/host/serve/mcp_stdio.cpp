#include "host/serve/mcp_stdio.h"

#include <unistd.h>

#include <cerrno>

#include "base/strings.h"
#include "host/io/stream.h"

namespace skiff::serve {
namespace {

constexpr size_t max_line_bytes = 64U << 20U;

class StdioServer {
 public:
  explicit StdioServer(McpSession& session)
      : session_(session), input_(STDIN_FILENO, [this](io::Readiness) { receive(); }) {}

  Task<Result<void>> run() {
    input_.watch(io::Readiness::Readable, true);
    // A client that has stopped listening has no use for the rest.
    while (is_heard_ && (!has_ended_ || unanswered_ > 0)) co_await progress_.changed();
    co_return {};
  }

 private:
  void receive() {
    static std::array<char, 64U << 10U> buffer;
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
    if (size <= 0) {
      input_.watch(io::Readiness::Readable, false);
      take_line(lines_.take_unfinished());
      has_ended_ = true;
      return progress_.notify();
    }
    for (const std::string& line : lines_.feed({buffer.data(), static_cast<size_t>(size)})) take_line(line);
    if (lines_.unfinished_bytes() <= max_line_bytes) return;
    lines_.take_unfinished();
    is_skipping_line_ = true;
  }

  void take_line(std::string_view line) {
    if (std::exchange(is_skipping_line_, false))
      return send(rpc::error({}, rpc::invalid_request, "The message is over 64 MiB"));
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    if (trim(line).empty()) return;
    Result<Json> message = Json::parse(line);
    if (!message) return send(rpc::error({}, rpc::parse_error, "Parse error: " + message.error().message));
    ++unanswered_;
    jobs_.start(answer(std::move(*message)));
  }

  Task<> answer(Json message) {
    const Json reply = co_await session_.handle(std::move(message));
    if (!reply.is_null()) send(reply);
    --unanswered_;
    progress_.notify();
  }

  void send(const Json& message) {
    is_heard_ &= io::write_all(STDOUT_FILENO, message.dump() + '\n').has_value();
    progress_.notify();
  }

  McpSession& session_;
  io::FdWatcher input_;
  io::RecordSplitter lines_{'\n'};
  io::Condition progress_;
  size_t unanswered_ = 0;
  bool has_ended_ = false;
  bool is_heard_ = true;
  bool is_skipping_line_ = false;
  io::Jobs jobs_;
};

}  // namespace

Task<Result<void>> serve_mcp_on_stdio(McpSession& session) {
  StdioServer server(session);
  co_return co_await server.run();
}

}  // namespace skiff::serve
