#include "host/net/guarded_proxy.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>

#include "base/strings.h"
#include "host/io/stream.h"
#include "host/net/address_guard.h"
#include "host/net/curl_multi.h"
#include "url/host.h"

namespace skiff::net {
namespace {

using namespace std::string_view_literals;

constexpr io::Milliseconds handshake_time = 30000;
constexpr io::Milliseconds drain_interval = 10;
constexpr size_t max_unsent_bytes = 1U << 20U;
constexpr size_t max_failures = 1000;

constexpr std::string_view needs_no_password = "\5\0"sv;
// Version 5, CONNECT, and a destination by name, which is how Chromium also sends addresses.
constexpr std::string_view connect_by_name = "\5\1\0\3"sv;
constexpr std::string_view connected = "\5\0\0\1\0\0\0\0\0\0"sv;
constexpr std::string_view not_connected = "\5\1\0\1\0\0\0\0\0\0"sv;

// One end of a tunnel. It stops reading while much of what it has read is unused.
class End {
 public:
  explicit End(io::Fd socket)
      : stream_(std::move(socket), [this](std::string_view bytes) {
          has_ended_ = bytes.empty();
          input_ += bytes;
          if (input_.size() > max_unsent_bytes) stream_.set_reading(false);
          arrived_.notify();
        }) {}

  void write(std::string_view bytes) { stream_.write(bytes); }

  Task<Result<std::string>> read(size_t count) {
    while (input_.size() < count && !has_ended_) co_await arrived_.changed();
    if (input_.size() < count) co_return fail("the client left");
    std::string bytes = input_.substr(0, count);
    input_.erase(0, count);
    co_return bytes;
  }

  // Until this end has closed and the other has been sent everything.
  Task<> pour_into(End& other) {
    while (!has_ended_ || !input_.empty()) {
      if (input_.empty()) co_await arrived_.changed();
      other.write(std::exchange(input_, {}));
      while (other.stream_.unsent_bytes() > max_unsent_bytes) co_await io::sleep(drain_interval);
      if (!has_ended_) stream_.set_reading(true);
    }
    while (other.stream_.unsent_bytes() > 0) co_await io::sleep(drain_interval);
  }

 private:
  io::Stream stream_;
  std::string input_;
  io::Condition arrived_;
  bool has_ended_ = false;
};

struct Destination {
  std::string host;
  uint16_t port;
};

Task<Result<Destination>> read_destination(End& client) {
  const std::string greeting = CO_TRY(client.read(2));
  if (greeting[0] != 5) co_return fail("not SOCKS5");
  CO_TRY(client.read(static_cast<uint8_t>(greeting[1])));
  client.write(needs_no_password);
  const std::string request = CO_TRY(client.read(connect_by_name.size() + 1));
  if (!request.starts_with(connect_by_name)) co_return fail("not a connection to a name");
  const std::string name = CO_TRY(client.read(static_cast<uint8_t>(request.back())));
  const std::string port = CO_TRY(client.read(2));
  const auto host = url::parse_host(name.contains(':') && name[0] != '[' ? concat('[', name, ']') : name);
  if (!host) co_return fail("not a host");
  co_return Destination{
      *host, static_cast<uint16_t>((static_cast<uint8_t>(port[0]) * 256) + static_cast<uint8_t>(port[1]))};
}

Task<> pour(End& from, End& to, io::Promise<> done) {
  co_await from.pour_into(to);
  done.resolve();
}

}  // namespace

GuardedProxy::GuardedProxy(Options options) : options_(std::move(options)) {
  // Tunnels are not pooled, and the client keeps its own count.
  options_.max_host_connections = 0;
  multi_ = std::make_unique<CurlMulti>(options_);
}

GuardedProxy::~GuardedProxy() = default;

Result<std::unique_ptr<GuardedProxy>> GuardedProxy::start(Options options) {
  auto proxy = std::make_unique<GuardedProxy>(std::move(options));
  proxy->listener_ = io::Fd(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int listener = proxy->listener_.get();
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener, generic, size) != 0 || listen(listener, 256) != 0 ||
      getsockname(listener, generic, &size) != 0)
    return io::system_failure("cannot start the proxy that checks destinations");
  proxy->url_ = concat("socks5://127.0.0.1:", ntohs(address.sin_port));
  proxy->watcher_ =
      std::make_unique<io::FdWatcher>(listener, [self = proxy.get()](io::Readiness) { self->accept_one(); });
  proxy->watcher_->watch(io::Readiness::Readable, true);
  return proxy;
}

std::optional<Error> GuardedProxy::failure_of(const url::Url& url) const {
  const auto found = failures_.find({std::string(url.hostname()), url.port_or_default().value_or(0)});
  return found == failures_.end() ? std::nullopt : std::optional(found->second);
}

void GuardedProxy::accept_one() {
  io::Fd client(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
  if (client) {
    const int on = 1;
    setsockopt(client.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    tunnels_.start(serve(std::move(client)));
  } else if (errno == EMFILE || errno == ENFILE) {
    watcher_->watch(io::Readiness::Readable, false);
    backoff_.start(100, [this] { watcher_->watch(io::Readiness::Readable, true); });
  }
}

Task<Result<io::Fd>> GuardedProxy::dial(std::string host, uint16_t port) {
  if (options_.addresses.refuses_unresolved(host, port))
    co_return fail(cause::address_blocked, concat(host, " is a blocked address"));
  const std::shared_ptr<CURL> handle(curl_easy_init(), [this](CURL* transfer) {
    multi_->remove(transfer);
    curl_easy_cleanup(transfer);
  });
  AddressGuard guard(handle.get(), options_, host);
  configure_connection(handle.get(), options_, host);
  curl_easy_setopt(handle.get(), CURLOPT_URL, concat("http://", host, ":", port).c_str());
  curl_easy_setopt(handle.get(), CURLOPT_HTTPPROXYTUNNEL, 1L);
  curl_easy_setopt(handle.get(), CURLOPT_CONNECT_ONLY, 1L);
  const io::Promise<CURLcode> done;
  multi_->add(handle.get(), [done](CURLcode code) { done.resolve(code); }, CurlMulti::WhenDone::Keep);
  const CURLcode code = co_await done;
  if (const std::optional<Error> refusal = guard.refusal(code)) co_return std::unexpected(*refusal);
  curl_socket_t socket = CURL_SOCKET_BAD;
  curl_easy_getinfo(handle.get(), CURLINFO_ACTIVESOCKET, &socket);
  if (code != CURLE_OK || socket == CURL_SOCKET_BAD)
    co_return fail(code == CURLE_COULDNT_RESOLVE_HOST ? cause::resolve_host : cause::connect,
                   curl_easy_strerror(code));
  co_return io::Fd(fcntl(socket, F_DUPFD_CLOEXEC, 0));
}

Task<> GuardedProxy::serve(io::Fd socket) {
  End client(std::move(socket));
  const Result<Destination> wanted = co_await io::within(handshake_time, {}, read_destination(client));
  if (!wanted) co_return;
  Result<io::Fd> dialled = co_await dial(wanted->host, wanted->port);
  if (failures_.size() >= max_failures) failures_.clear();
  failures_.erase({wanted->host, wanted->port});
  if (!dialled) failures_.emplace(std::pair(wanted->host, wanted->port), dialled.error());
  client.write(dialled && *dialled ? connected : not_connected);
  if (!dialled || !*dialled) co_return;

  End server(std::move(*dialled));
  const io::Promise<> done;
  io::Jobs directions;
  directions.start(pour(client, server, done));
  directions.start(pour(server, client, done));
  co_await done;
}

}  // namespace skiff::net
