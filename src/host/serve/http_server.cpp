#include "host/serve/http_server.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>

#include "base/strings.h"
#include "host/io/stream.h"

namespace skiff::serve {
namespace {

// Longer than clients keep an idle connection, so that it is they who close it.
constexpr io::Milliseconds idle_limit = 620000;
constexpr io::Milliseconds linger_limit = 10000;
constexpr size_t max_pipelined_bytes = 1U << 20U;

void enable(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

// Whether it is a socket that a server left behind when it was killed.
bool is_abandoned_socket(const sockaddr_un& address) {
  struct stat facts{};
  if (lstat(address.sun_path, &facts) != 0 || !S_ISSOCK(facts.st_mode)) return false;
  const io::Fd probe(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  return connect(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
         errno == ECONNREFUSED;
}

}  // namespace

class HttpServer::Connection final : private UpgradedConnection {
 public:
  Connection(io::Fd socket, HttpServer& server)
      : stream_(std::move(socket), [this](std::string_view bytes) { receive(bytes); }),
        parser_(server.max_body_bytes_),
        server_(server) {
    server_.open_.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { server_.open_.erase(this); }

  bool is_idle() const { return !is_answering_ && stream_.unsent_bytes() == 0; }

  Task<> run() {
    Task<> exchanges = exchange();
    exchanges.start();
    co_await closed_;
  }

 private:
  Task<std::string> read() override {
    stream_.set_reading(true);
    while (input_.empty()) co_await arrived_.changed();
    co_return std::exchange(input_, {});
  }
  void write(std::string_view bytes) override { stream_.write_soon(bytes); }
  size_t unsent_bytes() const override { return stream_.unsent_bytes(); }
  void abandon() override { closed_.resolve(); }

  void receive(std::string_view bytes) {
    if (bytes.empty()) closed_.resolve();
    if (!is_finished_) input_ += bytes;
    if (input_.size() > max_pipelined_bytes) stream_.set_reading(false);
    arrived_.notify();
  }

  void close_after(io::Milliseconds delay) {
    timer_.start(delay, [this] { closed_.resolve(); });
  }

  Task<Result<HttpRequest>> read_request() {
    close_after(idle_limit);
    for (;;) {
      std::optional<HttpRequest> request = CO_UNWRAP(parser_.next(input_));
      stream_.set_reading(true);
      if (request) co_return std::move(*request);
      if (parser_.take_expectation()) stream_.write("HTTP/1.1 100 Continue\r\n\r\n");
      co_await arrived_.changed();
    }
  }

  void respond(const HttpResponse& response, bool with_body, bool keeps_alive) {
    std::string text = concat("HTTP/1.1 ", response.status, " ", net::reason_phrase(response.status), "\r\n");
    for (const auto& [name, value] : response.headers) text += concat(name, ": ", value, "\r\n");
    if (response.take_over) return stream_.write(text + "\r\n");
    text += concat("Content-Length: ", response.body.size(), keeps_alive ? "" : "\r\nConnection: close",
                   "\r\n\r\n");
    stream_.write(with_body ? text + response.body : text);
  }

  Task<> exchange() {
    for (bool keeps_alive = true; keeps_alive;) {
      is_answering_ = false;
      Result<HttpRequest> request = co_await read_request();
      is_answering_ = true;
      ++server_.requests_;
      timer_.cancel();
      if (!request) {
        respond(
            {request.error().kind == HttpParser::too_large ? 413 : 400, {}, request.error().message + '\n'},
            true, false);
        break;
      }
      keeps_alive = request->keeps_alive;
      const bool with_body = request->method != "HEAD";
      const HttpResponse response = co_await server_.handler_(std::move(*request));
      respond(response, with_body, keeps_alive);
      if (!response.take_over) continue;
      co_await response.take_over(*this);
      break;
    }
    // Closing with unread input would reset the connection and lose the response.
    is_finished_ = true;
    is_answering_ = false;
    input_.clear();
    stream_.set_reading(true);
    stream_.finish();
    close_after(linger_limit);
  }

  io::Stream stream_;
  HttpParser parser_;
  HttpServer& server_;
  std::string input_;
  io::Condition arrived_;
  io::Promise<> closed_;
  io::Timer timer_;
  bool is_answering_ = false;
  bool is_finished_ = false;
};

bool HttpServer::is_idle() const { return std::ranges::all_of(open_, &Connection::is_idle); }

HttpServer::~HttpServer() {
  if (!socket_path_.empty()) unlink(socket_path_.c_str());
}

Result<int> HttpServer::listen(const std::string& host, int port) {
  const std::string failure = concat("cannot listen on ", host, ":", port);
  const addrinfo hints{.ai_flags = AI_PASSIVE | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), concat(port).c_str(), &hints, &found))
    return fail(concat(failure, ": ", gai_strerror(error)));
  const std::shared_ptr<addrinfo> address(found, freeaddrinfo);

  listener_ = io::Fd(socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  enable(listener_.get(), SOL_SOCKET, SO_REUSEADDR);
  if (bind(listener_.get(), address->ai_addr, address->ai_addrlen) != 0 ||
      ::listen(listener_.get(), 1024) != 0)
    return io::system_failure(failure);
  start_accepting();

  // The port is at the same place in both families' addresses.
  sockaddr_in6 bound{};
  socklen_t size = sizeof bound;
  getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&bound), &size);
  return ntohs(bound.sin6_port);
}

Result<void> HttpServer::listen_on_path(const std::string& path) {
  const std::string failure = concat("cannot listen on ", path);
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path)
    return fail(concat(failure, ": a socket's path has at most ", sizeof address.sun_path - 1, " bytes"));
  path.copy(address.sun_path, path.size());
  if (is_abandoned_socket(address)) unlink(path.c_str());

  listener_ = io::Fd(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  // Linux gives the file the socket's mode, so it is never open to others.
  if (fchmod(listener_.get(), S_IRUSR | S_IWUSR) != 0 ||
      bind(listener_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return io::system_failure(failure);
  socket_path_ = path;
  if (::listen(listener_.get(), 1024) != 0) return io::system_failure(failure);
  start_accepting();
  return {};
}

void HttpServer::start_accepting() {
  watcher_.emplace(listener_.get(), [this](io::Readiness) { accept_one(); })
      .watch(io::Readiness::Readable, true);
}

void HttpServer::accept_one() {
  io::Fd socket(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (socket) {
    enable(socket.get(), IPPROTO_TCP, TCP_NODELAY);
    connections_.start(serve(std::move(socket)));
  } else if (watcher_ && (errno == EMFILE || errno == ENFILE)) {
    io::FdWatcher& watcher = *watcher_;
    watcher.watch(io::Readiness::Readable, false);
    backoff_.start(100, [&watcher] { watcher.watch(io::Readiness::Readable, true); });
  }
}

Task<> HttpServer::serve(io::Fd socket) {
  Connection connection(std::move(socket), *this);
  co_await connection.run();
}

}  // namespace skiff::serve
